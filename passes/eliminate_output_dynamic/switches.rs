//! Replaces a store, where it stands, with a switch on its row.

use rustc_hash::FxHashMap;

use super::{Output, has_variable_row};
use crate::dxil::{Builder, EntryPoint, OutputStore};
use crate::{Error, Result};

pub fn replace_stores<'ctx>(
    builder: &Builder<'ctx>,
    entry: &EntryPoint<'ctx>,
    outputs: &[&Output<'_, 'ctx>],
) -> Result<()> {
    let mut pending = FxHashMap::default();
    for output in outputs {
        let variable = output.stores.iter().filter(|store| has_variable_row(store));
        pending.extend(variable.map(|store| (store.call, (store, output.element.rows))));
    }
    let in_order: Vec<_> = entry.calls().filter_map(|call| pending.remove(&call)).collect();
    // Splitting a block moves its tail, which going backwards keeps short.
    in_order.into_iter().rev().try_for_each(|(store, rows)| replace(builder, store, rows))
}

fn replace<'ctx>(builder: &Builder<'ctx>, store: &OutputStore<'ctx>, rows: u32) -> Result<()> {
    let no_value = || Error::Malformed(format!("`{}` stores no number", store.call.value()));
    let value = store.value.as_basic().ok_or_else(no_value)?;
    let rest = builder.open_block_before(store.call.instruction(), "row.end")?;
    let case = |row: u32| (builder.u32(row), builder.context().prepend_basic_block(rest, "row"));
    let cases: Vec<_> = (0..rows).map(case).collect();
    builder.build_switch(store.row, rest, &cases)?;
    for (row, &(_, block)) in (0..).zip(&cases) {
        builder.position_at_end(block);
        builder.store_output_like(store, row, value)?;
        builder.build_unconditional_branch(rest)?;
    }
    store.call.erase();
    Ok(())
}
