//! The value of a guarded instruction on constants, by Direct3D's rules.

use half::f16;
use inkwell::values::InstructionOpcode::*;

use crate::llvm::{TypeKind, Value};
use crate::passes::optimizer::floats::{Floats, float_bits, is_arithmetic, is_denormal};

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
                instruction.set_operand(index, flushed(operand, floats)?);
            }
            let result = instruction.evaluated()?;
            // Which bits a NaN has is up to the GPU.
            let is_nan = |it: Value<'_>| it.as_f64().is_some_and(f64::is_nan);
            let overflows =
                floats.is_loose(ty) && is_arithmetic(instruction) && lanes(result).any(is_infinite);
            flushed(result, floats).filter(|_| !overflows && !lanes(result).any(is_nan))
        }
        _ => instruction.evaluated(),
    }
}

/// A constant as arithmetic takes or gives it; `None` if that is not known.
fn flushed(constant: Value<'_>, floats: Floats) -> Option<Value<'_>> {
    let ty = constant.ty();
    if !(floats.flushes(ty) || floats.is_loose(ty)) || !lanes(constant).any(is_denormal) {
        return Some(constant);
    }
    let number = constant.as_f64().filter(|_| floats.flushes(ty))?;
    Some(constant.as_float()?.get_type().const_float(0f64.copysign(number)).into())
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
        return flushed(nearest, floats);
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

/// The elements of a constant vector, or a scalar itself.
fn lanes(constant: Value<'_>) -> impl Iterator<Item = Value<'_>> {
    let length = if let TypeKind::Vector(_, length) = constant.ty().kind() { length } else { 1 };
    (0..length).map(move |index| constant.element(index).unwrap_or(constant))
}
