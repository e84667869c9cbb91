//! Makes the calls that create handles follow their resources.
//!
//! A library's handles come from globals, which say nothing of registers.

use inkwell::values::InstructionOpcode;
use rustc_hash::FxHashMap;

use crate::Result;
use crate::dxil::resources::{Resource, ResourceMap};
use crate::dxil::{Builder, Call, Op};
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
    let calls = old.handle_calls().iter().filter_map(|&call| Call::of(call));
    for call in
        calls.filter(|call| matches!(call.op(), Op::CreateHandle | Op::CreateHandleFromBinding))
    {
        let Some(&Resource { id, binding: Some(from), ty, .. }) =
            old.resources_of(call.value()).next()
        else {
            continue;
        };
        let to = destinations[&(ty.class, id)];
        if call.op() == Op::CreateHandleFromBinding {
            call.set("bind", builder.binding_constant(ty.class, to));
        }
        if to.lower_bound != from.lower_bound {
            shift_index(builder, call, to.lower_bound.wrapping_sub(from.lower_bound))?;
        }
    }
    Ok(())
}

/// The index is a register, not a position in the array.
fn shift_index<'ctx>(builder: &Builder<'ctx>, call: Call<'ctx>, distance: u32) -> Result<()> {
    let index = call.int("index")?;
    // DXC adds the lower bound last; replacing that sum costs no instruction.
    let as_sum = |index: Value<'ctx>| {
        let sum =
            index.as_instruction().filter(|sum| sum.get_opcode() == InstructionOpcode::Add)?;
        Some((sum, index.operand(0)?.as_int()?, index.operand(1)?.as_u32()?))
    };
    let old_sum = as_sum(index.into());
    let (position, start) = old_sum.map_or((index, 0), |(_, position, start)| (position, start));
    builder.position_before(&call.instruction());
    call.set(
        "index",
        builder.build_int_add(position, builder.u32(start.wrapping_add(distance)), "")?,
    );
    if let Some((sum, ..)) = old_sum.filter(|_| !Value::from(index).is_used()) {
        sum.erase_from_basic_block();
    }
    Ok(())
}
