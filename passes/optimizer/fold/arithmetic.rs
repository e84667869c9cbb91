//! The value of a guarded instruction on constants, by Direct3D's rules.

use half::f16;
use inkwell::values::InstructionOpcode::*;

use crate::Result;
use crate::llvm::Value;
use crate::passes::optimizer::emit::{Emitter, operand};
use crate::passes::optimizer::floats::{Floats, float_bits, is_arithmetic, is_denormal, lanes};

/// `None` where the GPU must compute it.
pub fn value(instruction: Value<'_>, floats: Floats) -> Option<Value<'_>> {
    let (opcode, ty) = (instruction.opcode()?, instruction.ty());
    if matches!(opcode, UDiv | URem) && instruction.operand(1)?.as_u64() == Some(0) {
        return Some(ty.integer(u64::MAX));
    }
    if !instruction.operands().all(Value::is_constant) {
        return None;
    }
    match opcode {
        GetElementPtr | Load => None,
        // GPUs divide by multiplying with an approximate reciprocal.
        FDiv | FRem if !instruction.is_fast() => None,
        FPTrunc | SIToFP | UIToFP => narrowed(instruction, floats),
        FAdd | FSub | FMul | FDiv | FRem | FCmp | FPExt => {
            for (index, operand) in (0..).zip(instruction.operands()) {
                instruction.set_operand(index, floats.flushed(operand)?);
            }
            let result = instruction.evaluated()?;
            // Which bits a NaN has is up to the GPU.
            let is_nan = |it: Value<'_>| it.as_f64().is_some_and(f64::is_nan);
            let overflows =
                floats.is_loose(ty) && is_arithmetic(instruction) && lanes(result).any(is_infinite);
            floats.flushed(result).filter(|_| !overflows && !lanes(result).any(is_nan))
        }
        _ => instruction.evaluated(),
    }
}

/// Arithmetic on a constant and a choice between two others, as a choice between its values.
pub fn of_choices<'ctx>(
    emitter: &Emitter<'ctx>,
    instruction: Value<'ctx>,
    floats: Floats,
) -> Result<Option<Value<'ctx>>> {
    let is_choice = |it: &(u32, Value<'_>)| {
        it.1.opcode() == Some(Select) && it.1.operands().skip(1).all(Value::is_constant)
    };
    let found =
        is_arithmetic(instruction).then(|| (0..).zip(instruction.operands()).find(is_choice));
    let Some((index, choice)) = found.flatten() else { return Ok(None) };
    let values = [1, 2].map(|arm| {
        instruction.set_operand(index, choice.operand(arm)?);
        value(instruction, floats).filter(|it| !it.is_undef())
    });
    instruction.set_operand(index, choice);
    let [Some(then), Some(otherwise)] = values else { return Ok(None) };
    emitter.before(instruction).select(operand(choice, 0)?, then, otherwise).map(Some)
}

/// A conversion to a type that may not hold the number.
fn narrowed(conversion: Value<'_>, floats: Floats) -> Option<Value<'_>> {
    let (source, nearest) = (conversion.operand(0)?, conversion.evaluated()?);
    let ty = nearest.ty();
    let is_ordinary = |it: Value<'_>| !is_denormal(it) && it.as_f64().is_some_and(f64::is_finite);
    let is_exact = lanes(source).zip(lanes(nearest)).all(|(from, to)| match from.as_f64() {
        Some(exact) => to.as_f64() == Some(exact),
        None => to.as_f64().is_some_and(|it| it.abs() <= 2f64.powi(f16::MANTISSA_DIGITS as i32)),
    });
    if is_exact {
        return floats.flushed(nearest);
    }
    if floats.is_loose(ty) {
        let is_kept = |(from, to): (Value<'_>, Value<'_>)| {
            is_ordinary(to) && (to.as_f64() != Some(0.0) || from.as_f64() == Some(0.0))
        };
        return lanes(source).zip(lanes(nearest)).all(is_kept).then_some(nearest);
    }
    // Direct3D narrows to 16 bits toward zero. For the other conversions GPUs differ.
    let exact = source.as_f64().filter(|it| it.is_finite() && float_bits(ty) == Some(16))?;
    let rounded = f16::from_f64(nearest.as_f64()?);
    let excess = u16::from(rounded.to_f64().abs() > exact.abs());
    let toward_zero = f16::from_bits(rounded.to_bits() - excess).to_f64();
    Some(nearest.as_float()?.get_type().const_float(toward_zero).into())
}

fn is_infinite(constant: Value<'_>) -> bool {
    constant.as_f64().is_some_and(f64::is_infinite)
}
