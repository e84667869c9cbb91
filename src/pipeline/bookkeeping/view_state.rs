//! `!dx.viewIdState`: which outputs depend on the view, and which on each input.
//!
//! The dependencies are the compiler's. They stay true when a pass removes code or observes
//! values, so they are only refitted to the signatures, not worked out again.

use inkwell::values::InstructionOpcode;
use rustc_hash::FxHashSet;

use super::Inventory;
use super::flags::ShaderFlags;
use crate::dxil::{Call, Op, OutputStore, Shader, SignatureElement, Stage};
use crate::llvm::{Metadata, Value};
use crate::{Error, Result};

const NAME: &str = "dx.viewIdState";
/// A signature has 32 rows of 4 columns, so one `u128` has a bit for each scalar.
const MAX_SCALARS: u32 = u128::BITS;

/// Gives the state the size that the signatures and `flags` call for.
pub fn update(shader: &Shader<'_>, inventory: &Inventory<'_>, flags: ShaderFlags) -> Result<()> {
    if inventory.model.is_library() {
        return Ok(());
    }
    let uses_view = flags.contains(ShaderFlags::VIEW_ID);
    let old = ViewState::read(shader, inventory)?;
    let mut state = ViewState::fitted(old.as_ref(), inventory, uses_view);
    let view_is_new = uses_view && !old.as_ref().is_some_and(|old| old.uses_view);
    if view_is_new && view_may_reach_outputs(shader) {
        state.tables.iter_mut().for_each(|table| table.on_view = low_bits(table.targets));
    } else if old.as_ref().is_none_or(|old| *old == state) {
        return Ok(());
    }
    let context = shader.context();
    let word = context.i32_type();
    let words: Vec<_> =
        state.words().into_iter().map(|w| word.const_int(w.into(), false)).collect();
    let node = Metadata::tuple(context, [Metadata::constant(word.const_array(&words))]);
    shader.module().set_named_operand(NAME, 0, node);
    Ok(())
}

/// The state as `PSV0` ends with it: all view masks, then all tables, padded to whole rows.
pub fn for_pipeline_state(shader: &Shader<'_>, inventory: &Inventory<'_>) -> Result<Vec<u32>> {
    let uses_view = inventory.flags().contains(ShaderFlags::VIEW_ID);
    let state =
        ViewState::fitted(ViewState::read(shader, inventory)?.as_ref(), inventory, uses_view);
    let mut words = Vec::new();
    for table in state.tables.iter().filter(|table| uses_view && table.is_output) {
        words.extend(mask_words(table.on_view, table.targets));
    }
    for table in &state.tables {
        let padding = table.on_sources.len().next_multiple_of(4) - table.on_sources.len();
        let masks = table.on_sources.iter().copied().chain(std::iter::repeat_n(0, padding));
        words.extend(masks.flat_map(|mask| mask_words(mask, table.targets)));
    }
    Ok(words)
}

#[derive(PartialEq)]
struct ViewState {
    inputs: u32,
    uses_view: bool,
    /// One for each stream, then one for patch constants or primitive outputs.
    tables: Vec<Table>,
}

/// How the scalars of one signature, the targets, depend on those of another.
#[derive(PartialEq)]
struct Table {
    /// False for a domain shader's patch constants, which are the sources of its outputs.
    is_output: bool,
    targets: u32,
    on_view: u128,
    /// For each source, the targets that depend on it.
    on_sources: Vec<u128>,
}

impl Table {
    /// A table with no dependencies, to follow `earlier` ones, for a signature of `scalars`.
    fn new(stage: Stage, inputs: u32, earlier: &[Self], scalars: u32) -> Self {
        let (is_output, sources, targets) = match earlier {
            [outputs] if stage == Stage::Domain => (false, scalars, outputs.targets),
            _ => (true, inputs, scalars),
        };
        Self { is_output, targets, on_view: 0, on_sources: vec![0; sources as usize] }
    }
}

impl ViewState {
    fn read(shader: &Shader<'_>, inventory: &Inventory<'_>) -> Result<Option<Self>> {
        let Some(node) = shader.module().named_operand(NAME, 0) else { return Ok(None) };
        let parse = || {
            let words = (*node.as_tuple()?.first()?)?.as_value()?.as_integers()?;
            // Only its length tells whether the state has view masks, if the flag is stale.
            let declared = inventory.flags().contains(ShaderFlags::VIEW_ID);
            let stage = inventory.model.stage;
            Self::parse(&words, stage, declared).or_else(|| Self::parse(&words, stage, !declared))
        };
        let malformed =
            || Error::Malformed(format!("the length of !{NAME} does not fit its counts"));
        parse().map(Some).ok_or_else(malformed)
    }

    fn parse(words: &[u32], stage: Stage, uses_view: bool) -> Option<Self> {
        let mut words = words.iter().copied();
        let inputs = words.next().filter(|&count| count <= MAX_SCALARS)?;
        let mut tables = Vec::new();
        for _ in 0..table_count(stage) {
            let scalars = words.next().filter(|&count| count <= MAX_SCALARS)?;
            let mut table = Table::new(stage, inputs, &tables, scalars);
            let view_mask = (uses_view && table.is_output).then_some(&mut table.on_view);
            for mask in view_mask.into_iter().chain(&mut table.on_sources) {
                for shift in (0..table.targets).step_by(32) {
                    *mask |= u128::from(words.next()?) << shift;
                }
            }
            tables.push(table);
        }
        words.next().is_none().then_some(Self { inputs, uses_view, tables })
    }

    /// The state for the entry point's signatures, with whatever `old` says of their scalars.
    fn fitted(old: Option<&Self>, inventory: &Inventory<'_>, uses_view: bool) -> Self {
        let (entry, stage) = (&inventory.entries[0], inventory.model.stage);
        let inputs = scalar_count(&entry.inputs, 0);
        let mut tables = Vec::new();
        for index in 0..table_count(stage) {
            let scalars = match stage {
                Stage::Hull | Stage::Domain | Stage::Mesh if index == 1 => {
                    scalar_count(&entry.patch_constants, 0)
                }
                _ => scalar_count(&entry.outputs, index),
            };
            let mut table = Table::new(stage, inputs, &tables, scalars);
            if let Some(old) = old.map(|old| &old.tables[index as usize]) {
                let kept = low_bits(table.targets);
                table.on_view = if uses_view { old.on_view & kept } else { 0 };
                table
                    .on_sources
                    .iter_mut()
                    .zip(&old.on_sources)
                    .for_each(|(new, old)| *new = old & kept);
            }
            tables.push(table);
        }
        Self { inputs, uses_view, tables }
    }

    fn words(&self) -> Vec<u32> {
        let mut words = vec![self.inputs];
        for table in &self.tables {
            words.push(if table.is_output { table.targets } else { table.on_sources.len() as u32 });
            let view_mask = (self.uses_view && table.is_output).then_some(&table.on_view);
            let masks = view_mask.into_iter().chain(&table.on_sources);
            words.extend(masks.flat_map(|&mask| mask_words(mask, table.targets)));
        }
        words
    }
}

fn table_count(stage: Stage) -> u32 {
    match stage {
        Stage::Geometry => 4,
        Stage::Hull | Stage::Domain | Stage::Mesh => 2,
        _ => 1,
    }
}

/// The number of scalars up to the last one that a stream's elements take.
fn scalar_count(signature: &[SignatureElement], stream: u32) -> u32 {
    let end = |element: &SignatureElement| {
        let last_row = element.row_range().next_back()?;
        let columns = u32::from(element.start_column?) + u32::from(element.columns);
        Some(last_row.saturating_mul(4).saturating_add(columns))
    };
    let in_stream = signature.iter().filter(|element| element.stream == stream);
    in_stream.filter_map(end).max().unwrap_or(0).min(MAX_SCALARS)
}

fn low_bits(count: u32) -> u128 {
    u128::MAX.checked_shr(MAX_SCALARS - count).unwrap_or(0)
}

fn mask_words(mask: u128, scalars: u32) -> impl Iterator<Item = u32> {
    (0..scalars).step_by(32).map(move |shift| (mask >> shift) as u32)
}

/// Whether the view's id flows into an output, or into a branch, a variable or a function, from
/// where it might. Writing it to a buffer does not count.
fn view_may_reach_outputs(shader: &Shader<'_>) -> bool {
    use InstructionOpcode::{AtomicCmpXchg, AtomicRMW, Br, Return, Store, Switch};
    let mut pending: Vec<Value<'_>> = shader.calls_to(Op::ViewID).map(Call::value).collect();
    let mut seen = FxHashSet::default();
    while let Some(value) = pending.pop() {
        let escapes = match Call::of(value) {
            Some(call) => !matches!(OutputStore::of(call), Ok(None)),
            None => {
                value.callee().is_some()
                    || matches!(
                        value.opcode(),
                        Some(Br | Switch | Return | Store | AtomicRMW | AtomicCmpXchg)
                    )
            }
        };
        if escapes {
            return true;
        }
        pending.extend(value.users().into_iter().filter(|&user| seen.insert(user)));
    }
    false
}
