//! Rewrites stores to a variable row of an output, so that every store names its row.

mod arrays;
mod switches;

use std::collections::BTreeMap;

use crate::dxil::{EntryPoint, OutputStore, Shader, SignatureElement, Stage};
use crate::pass::{Options, Outcome, Pass, PassInfo};
use crate::{Error, Result};

pub struct EliminateOutputDynamic;

impl Pass for EliminateOutputDynamic {
    const INFO: PassInfo =
        PassInfo::new("eliminate-output-dynamic", "Give every store to an output a constant row")
            .dxc_names(&["hlsl-dxil-eliminate-output-dynamic"]);

    fn new(_: &Options) -> Result<Self> {
        Ok(Self)
    }

    fn run(&self, shader: &mut Shader<'_>) -> Result<Outcome> {
        let builder = shader.builder();
        let mut outcome = Outcome::Unchanged;
        for entry in shader.entry_points()? {
            let mut outputs = Output::all_of(&entry)?;
            outputs.retain(|output| output.stores.iter().any(has_variable_row));
            outcome = outcome.max(Outcome::changed_if(!outputs.is_empty()));

            let mut in_place = Vec::new();
            for output in &outputs {
                // A mesh shader's thread may write any number of vertices, so no array can hold them.
                match arrays::Plan::of(&entry, output).filter(|_| entry.stage != Stage::Mesh) {
                    Some(plan) => plan.carry_out(&builder)?,
                    None => in_place.push(output),
                }
            }
            switches::replace_stores(&builder, &entry, &in_place)?;
        }
        Ok(outcome)
    }
}

/// A signature element, and every store to it.
struct Output<'a, 'ctx> {
    element: &'a SignatureElement,
    stores: Vec<OutputStore<'ctx>>,
}

impl<'a, 'ctx> Output<'a, 'ctx> {
    fn all_of(entry: &'a EntryPoint<'ctx>) -> Result<Vec<Self>> {
        let mut outputs = BTreeMap::new();
        for call in entry.calls() {
            let Some(store) = OutputStore::of(call)? else { continue };
            let signature =
                if store.is_patch_constant() { &entry.patch_constants } else { &entry.outputs };
            let element = signature.get(store.element as usize).ok_or_else(|| {
                Error::Malformed(format!("`{}` has no output for `{}`", entry.name, call.value()))
            })?;
            let key = (store.is_patch_constant(), store.element);
            outputs.entry(key).or_insert(Self { element, stores: Vec::new() }).stores.push(store);
        }
        Ok(outputs.into_values().collect())
    }
}

fn has_variable_row(store: &OutputStore<'_>) -> bool {
    store.constant_row().is_none()
}
