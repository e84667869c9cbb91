//! `!dx.viewIdState`: which outputs depend on the view, and which on each input.
//!
//! A driver may compute an output once for all views if the state says that it can, so a missing
//! dependency is a fault, while a spare one only costs room. Compilers differ on the doubtful
//! ones, and an untouched shader should keep its state. So the new state has every dependency
//! that is certain, and those of the old that are still possible.

mod flow;
mod graph;
mod tables;

use flow::Node;
use graph::{Certainty, Graph};
use tables::ViewState;

use super::{Inventory, ShaderFlags};
use crate::dxil::{Shader, Stage};
use crate::llvm::Metadata;
use crate::{Error, Result};

const NAME: &str = "dx.viewIdState";

/// The words of the state that agrees with the signatures, with `flags` and with the code; `None`
/// if the module's own will do. With `outputs_are_unchanged` the code is not traced again.
pub fn revised_state<'ctx>(
    shader: &Shader<'ctx>,
    inventory: &Inventory<'ctx>,
    flags: ShaderFlags,
    outputs_are_unchanged: bool,
) -> Result<Option<Vec<u32>>> {
    if inventory.model.is_library() {
        return Ok(None);
    }
    let uses_view = flags.contains(ShaderFlags::VIEW_ID);
    let old = read(shader, inventory)?;
    // Some compilers never write the state. It only matters to a shader that has several views.
    if old.is_none() && !uses_view {
        return Ok(None);
    }
    let entry = &inventory.entries[0];
    let mut state = ViewState::empty(entry, uses_view);
    match &old {
        // A declared flag may be wrong, and then so is the state.
        Some(old)
            if outputs_are_unchanged
                && old.has_room()
                && uses_view == inventory.flags().contains(ShaderFlags::VIEW_ID) =>
        {
            state.add(old);
        }
        _ => state = derived(&flow::of(entry, &entry.functions()), old.as_ref(), state),
    }
    Ok((old.as_ref() != Some(&state)).then(|| state.words()))
}

impl Shader<'_> {
    /// Says that elements have moved, so that what the state says of each scalar no longer holds.
    pub(crate) fn forget_dependences(&self, stage: Stage) {
        if self.module().named_operand(NAME, 0).is_some() {
            self.set_dependences(&ViewState::words_without_room(stage));
        }
    }

    pub(crate) fn set_dependences(&self, words: &[u32]) {
        let word = self.context().i32_type();
        let words: Vec<_> = words.iter().map(|&it| word.const_int(it.into(), false)).collect();
        let state = Metadata::constant(word.const_array(&words));
        self.module().set_named_operand(NAME, 0, Metadata::tuple(self.context(), [state]));
    }
}

/// The state as `PSV0` ends with it.
pub fn for_pipeline_state(shader: &Shader<'_>, inventory: &Inventory<'_>) -> Result<Vec<u32>> {
    let uses_view = inventory.flags().contains(ShaderFlags::VIEW_ID);
    let mut state = ViewState::empty(&inventory.entries[0], uses_view);
    if let Some(declared) = read(shader, inventory)? {
        state.add(&declared);
    }
    Ok(state.padded_words())
}

fn read(shader: &Shader<'_>, inventory: &Inventory<'_>) -> Result<Option<ViewState>> {
    let Some(node) = shader.module().named_operand(NAME, 0) else { return Ok(None) };
    let parse = || {
        let words = (*node.as_tuple()?.first()?)?.as_value()?.as_integers()?;
        // Only its length tells whether the state has view masks, if the flag is stale.
        let declared = inventory.flags().contains(ShaderFlags::VIEW_ID);
        let stage = inventory.model.stage;
        ViewState::parse(&words, stage, declared)
            .or_else(|| ViewState::parse(&words, stage, !declared))
    };
    let malformed = || Error::Malformed(format!("the length of !{NAME} does not fit its counts"));
    parse().map(Some).ok_or_else(malformed)
}

fn derived(graph: &Graph<Node<'_>>, old: Option<&ViewState>, empty: ViewState) -> ViewState {
    let mut state = traced(graph, Certainty::Possible, empty.clone());
    if let Some(old) = old.filter(|&old| *old != state) {
        state.retain(old);
        state.add(&traced(graph, Certainty::Certain, empty));
    }
    state
}

/// Fills an empty state with the dependencies that are at least as sure as `least`.
fn traced(graph: &Graph<Node<'_>>, least: Certainty, mut state: ViewState) -> ViewState {
    let reached_by = graph.solve(least);
    for (index, table) in state.tables.iter_mut().enumerate() {
        let signature = if table.is_output { index } else { 0 };
        let source = if table.is_output { Node::Input } else { Node::PatchConstant };
        let sources = (0..).map(|scalar| reached_by(source(scalar))[signature]);
        table.add(reached_by(Node::View)[signature], sources);
    }
    state
}
