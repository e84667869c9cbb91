//! Indices into an array of descriptors, or into a heap.

use super::checker::{Checker, UNDEFINED};
use crate::Result;
use crate::dxil::{Call, DescriptorIndex, Op, Operands, beneath_annotations};
use crate::llvm::Value;

/// A choice among a known number of descriptors.
struct Choice<'ctx> {
    operand: DescriptorIndex<'ctx>,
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
    for handle in call.arguments().map(beneath_annotations) {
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
    &Choice { operand, first, size, .. }: &Choice<'ctx>,
) -> Result<()> {
    let DescriptorIndex { chooser, position, .. } = operand;
    let Some(given) = operand.get().filter(|_| chooser.as_instruction().is_some()) else {
        return Ok(());
    };
    // Several handles may come from one pointer.
    let clamped = checker.once(("clamped", vec![chooser]), |checker| {
        let builder = checker.log.before(chooser)?;
        let index = builder.count_from(first, given)?;
        let is_wrong = checker.reaches(index, size)?;
        if is_wrong == builder.bool(false) {
            return Ok(Vec::new());
        }
        chooser.set_operand(position, builder.choose(is_wrong, builder.u32(first), given)?);
        Ok(vec![index, is_wrong])
    })?;
    checker.once(("descriptor", vec![handle]), |_| Ok(clamped)).map(drop)
}

/// How `handle` chooses its descriptor, if it makes a handle and the number to choose from is known.
fn choice<'ctx>(
    checker: &Checker<'_, '_, 'ctx>,
    handle: Value<'ctx>,
) -> Result<Option<Choice<'ctx>>> {
    let Some(operand) = DescriptorIndex::of(handle) else { return Ok(None) };
    if let Some(Operands::CreateHandleFromHeap { samplerHeap, .. }) =
        Call::of(handle).map(Call::operands)
    {
        let (size, name) = match samplerHeap.constant()? {
            0 => (checker.bindings.heap_size, "the resource heap"),
            _ => (checker.bindings.sampler_heap_size, "the sampler heap"),
        };
        return Ok(size.map(|size| Choice { operand, first: 0, size, name: name.into() }));
    }
    let array = checker.resources.resources_of(handle).next().and_then(|resource| {
        let binding = resource.binding?;
        Some((binding.lower_bound, checker.bindings.array_size(resource.ty.class, binding)?))
    });
    Ok(array.map(|(lower_bound, size)| {
        let first = if operand.counts_registers() { lower_bound } else { 0 };
        Choice { operand, first, size, name: checker.name(handle) }
    }))
}
