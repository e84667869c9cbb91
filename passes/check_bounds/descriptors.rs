//! Indices into an array of descriptors, or into a heap.

use inkwell::values::InstructionOpcode::GetElementPtr;
use inkwell::values::IntValue;

use super::checker::{Checker, UNDEFINED, descriptor};
use crate::Result;
use crate::dxil::{Call, Op, Operands};
use crate::llvm::Value;

/// The operand by which a descriptor is chosen.
struct Choice<'ctx> {
    chooser: Value<'ctx>,
    position: u32,
    /// What the operand is for the first descriptor.
    first: u32,
    size: u32,
    name: String,
}

pub fn check<'ctx>(checker: &mut Checker<'_, '_, 'ctx>, call: Call<'ctx>) -> Result<()> {
    if let Some(choice) = choice(checker, call.value())? {
        return clamp(checker, call.value(), &choice);
    }
    if call.op() == Op::AnnotateHandle {
        return Ok(());
    }
    let mut faults = Vec::new();
    for handle in call.arguments().map(descriptor) {
        let Some(Choice { size, name, .. }) = choice(checker, handle)? else { continue };
        let [index, is_wrong] = checker.once(("descriptor", vec![handle]), |_| Ok(Vec::new()))?[..]
        else {
            continue;
        };
        checker.once(("descriptor used", vec![handle]), |checker| {
            let message = format!("descriptor %d of {name}, which has {size}, is used");
            checker.log.report(UNDEFINED, is_wrong, &message, &[index.into()]).map(|()| Vec::new())
        })?;
        faults.push(is_wrong);
    }
    // A query that was never begun would be undefined in turn, so it gets the first descriptor.
    if call.op() == Op::RayQuery_TraceRayInline {
        return Ok(());
    }
    checker.skip_if(checker.builder.any(faults)?)
}

/// Making the handle may read the descriptor already, so a wrong index is replaced. That is no
/// fault until the handle is used.
fn clamp<'ctx>(
    checker: &mut Checker<'_, '_, 'ctx>,
    handle: Value<'ctx>,
    &Choice { chooser, position, first, size, .. }: &Choice<'ctx>,
) -> Result<()> {
    let Some(given) = chooser.operand(position).and_then(Value::as_int) else { return Ok(()) };
    if chooser.as_instruction().is_none() || given.get_type().get_bit_width() != 32 {
        return Ok(());
    }
    // Several handles may come from one pointer.
    let clamped = checker.once(("clamped", vec![chooser]), |checker| {
        let builder = checker.log.before(chooser)?;
        let index = match relative(given, first) {
            Some(index) => index,
            None => builder.offset(given, first.wrapping_neg())?,
        };
        let is_wrong = checker.reaches(index, size)?;
        if is_wrong == builder.bool(false) {
            return Ok(Vec::new());
        }
        chooser.set_operand(position, builder.choose(is_wrong, builder.u32(first), given)?);
        Ok(vec![index, is_wrong])
    })?;
    checker.once(("descriptor", vec![handle]), |_| Ok(clamped)).map(drop)
}

/// The index to which the compiler added the first register.
fn relative(register: IntValue<'_>, first: u32) -> Option<IntValue<'_>> {
    let sum = Value::from(register);
    let is_sum = sum.opcode() == Some(inkwell::values::InstructionOpcode::Add);
    sum.operand(0)
        .filter(|_| is_sum && sum.operand(1).and_then(Value::as_u32) == Some(first))?
        .as_int()
}

/// How `handle` chooses its descriptor, if it makes a handle and the number to choose from is known.
fn choice<'ctx>(
    checker: &Checker<'_, '_, 'ctx>,
    handle: Value<'ctx>,
) -> Result<Option<Choice<'ctx>>> {
    let Some(call) = Call::of(handle) else { return Ok(None) };
    let (chooser, position, counts_registers) = match call.operands() {
        Operands::CreateHandleFromHeap { index, samplerHeap, .. } => {
            let (size, name) = match samplerHeap.constant()? {
                0 => (checker.bindings.heap_size, "the resource heap"),
                _ => (checker.bindings.sampler_heap_size, "the sampler heap"),
            };
            let (chooser, position) = (handle, index.position());
            return Ok(size.map(|size| Choice {
                chooser,
                position,
                first: 0,
                size,
                name: name.into(),
            }));
        }
        Operands::CreateHandle { index, .. } | Operands::CreateHandleFromBinding { index, .. } => {
            (handle, index.position(), true)
        }
        Operands::CreateHandleForLib { Resource: loaded } => match loaded.get().operand(0) {
            Some(element) if element.opcode() == Some(GetElementPtr) => (element, 2, false),
            _ => return Ok(None),
        },
        _ => return Ok(None),
    };
    let array = checker.resources.resources_of(handle).next().and_then(|resource| {
        let binding = resource.binding?;
        Some((binding.lower_bound, checker.bindings.array_size(resource.ty.class, binding)?))
    });
    Ok(array.map(|(lower_bound, size)| {
        let first = if counts_registers { lower_bound } else { 0 };
        Choice { chooser, position, first, size, name: checker.name(handle) }
    }))
}
