//! Evaluates what LLVM does not know, or must not see: `dx.op` calls and guarded instructions.

mod evaluate;

use inkwell::values::InstructionOpcode::{
    self as Opcode, Add, FAdd, FMul, FSub, SDiv, SRem, UDiv, URem,
};

use super::emit::Emitter;
use super::guard::guarded_operands;
use crate::Result;
use crate::dxil::{Call, Op, Shader};
use crate::llvm::Value;
use crate::llvm::optimizer::in_order;

/// Folds guarded instructions whose operands are constants.
pub fn guarded_constants(shader: &Shader<'_>) {
    for instruction in in_order(shader.module()).filter(|&it| may_be_guarded(it)) {
        if let Some(constant) = guarded_value(instruction).filter(|&it| is_defined(it)) {
            instruction.replace_by(constant);
        }
    }
}

/// Folds each instruction in turn, so that one sweep follows a chain of any length.
pub fn everything<'ctx>(emitter: &Emitter<'ctx>, shader: &Shader<'ctx>) -> Result<()> {
    let precise_kind = shader.context().get_kind_id("dx.precise");
    for instruction in in_order(shader.module()) {
        let simpler = match Call::of(instruction) {
            Some(call) if instruction.attachment(precise_kind).is_some() => {
                evaluate::exact_call(call)
            }
            Some(call) => match evaluate::call(call) {
                None => identity(emitter.before(instruction), call)?,
                constant => constant,
            },
            None if !guarded_operands(instruction).is_empty() => guarded_value(instruction),
            None => product_with_zero(instruction).or_else(|| instruction.simplified()),
        };
        if let Some(simpler) = simpler.filter(|&it| is_defined(it)) {
            instruction.replace_by(simpler);
        }
    }
    Ok(())
}

/// Shortens what a new constant leaves of `fast` arithmetic: `lerp` at 1, and repeated scaling.
pub fn reassociate<'ctx>(emitter: &Emitter<'ctx>, shader: &Shader<'ctx>) -> Result<()> {
    let operands = |value: Value<'ctx>, opcode| {
        value
            .operand(0)
            .zip(value.operand(1))
            .filter(|_| value.opcode() == Some(opcode) && value.is_fast())
    };
    for instruction in in_order(shader.module()) {
        if let Some((left, right)) = operands(instruction, FAdd) {
            let restored = |difference, term| operands(difference, FSub).filter(|it| it.1 == term);
            if let Some((original, _)) = restored(left, right).or(restored(right, left)) {
                instruction.replace_by(original);
            }
        } else if let Some((scaled, outer)) = operands(instruction, FMul)
            && let Some((original, inner)) = operands(scaled, FMul)
            && outer.is_constant()
            && inner.is_constant()
        {
            let factor = emitter.before(instruction).binary(FMul, inner, outer)?;
            if factor.as_f64().is_some_and(|it| (it as f32).is_normal()) {
                instruction.set_operand(0, original);
                instruction.set_operand(1, factor);
            }
        }
    }
    Ok(())
}

/// A division is guarded only until its divisor is known.
fn may_be_guarded(instruction: Value<'_>) -> bool {
    matches!(instruction.opcode(), Some(SDiv | SRem | UDiv | URem))
        || !guarded_operands(instruction).is_empty()
}

fn guarded_value(instruction: Value<'_>) -> Option<Value<'_>> {
    let divides_by_zero = matches!(instruction.opcode(), Some(UDiv | URem))
        && instruction.operand(1).is_some_and(|divisor| is(divisor, 0));
    if divides_by_zero { Some(instruction.ty().integer(u64::MAX)) } else { instruction.evaluated() }
}

/// What LLVM leaves undefined stays for the GPU to compute.
fn is_defined(value: Value<'_>) -> bool {
    !value.is_undef() && value.without_poison() == value
}

fn is(value: Value<'_>, number: u8) -> bool {
    value.as_f64() == Some(number.into()) || value.as_u64() == Some(number.into())
}

/// `fast` allows it and DXC does it, though an infinity times zero is not zero.
fn product_with_zero(instruction: Value<'_>) -> Option<Value<'_>> {
    let is_product = instruction.opcode() == Some(FMul) && instruction.is_fast();
    instruction.operands().find(|&factor| is_product && is(factor, 0))
}

/// A cheaper equal of a call that has only some constant operands.
fn identity<'ctx>(emitter: &Emitter<'ctx>, call: Call<'ctx>) -> Result<Option<Value<'ctx>>> {
    use Op::*;
    let sum = |opcode: Opcode, a, b| {
        let sum = emitter.binary(opcode, a, b)?;
        sum.set_fast();
        Ok(Some(sum))
    };
    let addition = if call.op() == FMad { FAdd } else { Add };
    match (call.op(), &*Vec::from_iter(call.arguments())) {
        (FMad | IMad | UMad, &[a, b, c]) if is(a, 0) || is(b, 0) => Ok(Some(c)),
        (FMad | IMad | UMad, &[one, b, c] | &[b, one, c]) if is(one, 1) => sum(addition, b, c),
        (UMax, &[zero, other] | &[other, zero]) if is(zero, 0) => Ok(Some(other)),
        (UMin, &[zero, _] | &[_, zero]) if is(zero, 0) => Ok(Some(zero)),
        (IMax | IMin | UMax | UMin, &[a, b]) if a == b => Ok(Some(a)),
        _ => Ok(None),
    }
}
