//! Makes the calls that create handles follow their resources.
//!
//! A library's handles come from globals, which say nothing of registers.

use inkwell::values::InstructionOpcode;
use rustc_hash::FxHashMap;

use crate::Result;
use crate::analysis::ResourceMap;
use crate::dxil::resources::Resource;
use crate::dxil::{Builder, Call, Operand, Operands};
use crate::llvm::Value;

pub fn follow<'ctx>(
    builder: &Builder<'ctx>,
    old: &ResourceMap<'ctx>,
    new: &[Resource<'ctx>],
) -> Result<()> {
    let destinations: FxHashMap<_, _> = new
        .iter()
        .filter_map(|resource| Some(((resource.ty.class, resource.id), resource.binding?)))
        .collect();
    for call in old.handle_calls().iter().filter_map(|&call| Call::of(call)) {
        let (bind, index) = match call.operands() {
            Operands::CreateHandle { index, .. } => (None, index),
            Operands::CreateHandleFromBinding { bind, index, .. } => (Some(bind), index),
            _ => continue,
        };
        let Some(&Resource { id, binding: Some(from), ty, .. }) =
            old.resources_of(call.value()).next()
        else {
            continue;
        };
        let to = destinations[&(ty.class, id)];
        if let Some(bind) = bind {
            bind.set(builder.binding_constant(ty.class, to));
        }
        if to.lower_bound != from.lower_bound {
            builder.position_before(&call.instruction());
            shift_index(builder, index, to.lower_bound.wrapping_sub(from.lower_bound))?;
        }
    }
    Ok(())
}

/// The index is a register, not a position in the array.
fn shift_index<'ctx>(builder: &Builder<'ctx>, operand: Operand<'ctx>, distance: u32) -> Result<()> {
    let index = operand.int()?;
    // DXC adds the lower bound last; replacing that sum costs no instruction.
    let as_sum = |index: Value<'ctx>| {
        let sum =
            index.as_instruction().filter(|sum| sum.get_opcode() == InstructionOpcode::Add)?;
        Some((sum, index.operand(0)?.as_int()?, index.operand(1)?.as_u32()?))
    };
    let old_sum = as_sum(index.into());
    let (position, start) = old_sum.map_or((index, 0), |(_, position, start)| (position, start));
    operand.set(builder.build_int_add(position, builder.u32(start.wrapping_add(distance)), "")?);
    if let Some((sum, ..)) = old_sum.filter(|_| !Value::from(index).is_used()) {
        Value::from(sum).detach();
    }
    Ok(())
}
