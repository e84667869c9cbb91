//! Where Direct3D's floating-point numbers differ from LLVM's.

use inkwell::attributes::AttributeLoc;
use inkwell::values::{FunctionValue, InstructionOpcode::*};

use super::dialect::Dialect;
use crate::llvm::{Type, TypeKind, Value};

/// How far to follow operands before assuming the worst.
const DEPTH: u32 = 3;
/// Adding a number this large absorbs any denormal, and cannot give one.
const ABSORBING: f64 = 1e-30;

/// What a function does with 32-bit denormals.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Denormals {
    /// The GPU chooses, and most flush.
    Any,
    Flush,
    Preserve,
}

/// The rules for one function's numbers.
#[derive(Clone, Copy)]
pub struct Floats {
    denormals: Denormals,
    has_minimum_precision: bool,
}

impl Floats {
    pub fn of(function: FunctionValue<'_>, dialect: Dialect) -> Self {
        let mode = function.get_string_attribute(AttributeLoc::Function, "fp32-denorm-mode");
        let denormals = match mode.as_ref().map(|mode| mode.get_string_value().to_bytes()) {
            Some(b"ftz") => Denormals::Flush,
            Some(b"preserve") => Denormals::Preserve,
            _ => Denormals::Any,
        };
        Self { denormals, has_minimum_precision: dialect.has_minimum_precision }
    }

    /// Whether arithmetic may take a denormal of this type for zero.
    pub fn flushes(self, ty: Type<'_>) -> bool {
        float_bits(ty) == Some(32) && self.denormals != Denormals::Preserve
    }

    /// Whether it must, so that even a product with 1 does something.
    pub fn must_flush(self, ty: Type<'_>) -> bool {
        self.denormals == Denormals::Flush && float_bits(ty) == Some(32)
    }

    /// Whether the GPU may compute this type with more bits, and a wider range.
    pub fn is_loose(self, ty: Type<'_>) -> bool {
        self.has_minimum_precision && float_bits(ty) == Some(16)
    }

    /// A constant as arithmetic takes or gives it; `None` if that is not known.
    pub fn flushed(self, constant: Value<'_>) -> Option<Value<'_>> {
        let ty = constant.ty();
        if !(self.flushes(ty) || self.is_loose(ty)) || !lanes(constant).any(is_denormal) {
            return Some(constant);
        }
        let number = constant.as_f64().filter(|_| self.flushes(ty))?;
        Some(constant.as_float()?.get_type().const_float(0f64.copysign(number)).into())
    }

    /// Whether this is arithmetic that no identity may remove.
    pub fn is_strict(self, instruction: Value<'_>) -> bool {
        is_arithmetic(instruction) && (!instruction.is_fast() || self.must_flush(instruction.ty()))
    }

    /// Whether LLVM could come to evaluate an instruction, and get it wrong for a denormal.
    pub fn may_be_misjudged(self, instruction: Value<'_>) -> bool {
        let is_affected = |it: Value<'_>| self.flushes(it.ty()) || self.is_loose(it.ty());
        let operands = || instruction.operands();
        instruction.operand(0).is_some_and(is_affected)
            && !operands().any(|it| stays_unknown(it, DEPTH))
            && match instruction.opcode() {
                // Trip counts are found by evaluating these.
                Some(FCmp) => !operands().all(|it| is_never_denormal(it, DEPTH)),
                _ => !absorbs(instruction),
            }
    }
}

pub fn is_arithmetic(value: Value<'_>) -> bool {
    matches!(value.opcode(), Some(FAdd | FSub | FMul | FDiv | FRem))
}

/// The bits of a floating-point number, or of each in a vector.
pub fn float_bits(ty: Type<'_>) -> Option<u32> {
    if let TypeKind::Float(bits) = ty.scalar().kind() { Some(bits) } else { None }
}

/// Whether a number, rounded to this many bits, is finite, and neither zero nor a denormal.
pub fn is_normal(x: f64, bits: u32) -> bool {
    match bits {
        16 => half::f16::from_f64(x).is_normal(),
        32 => (x as f32).is_normal(),
        _ => x.is_normal(),
    }
}

pub fn is_denormal(value: Value<'_>) -> bool {
    let number = value.as_f64().zip(float_bits(value.ty()));
    number.is_some_and(|(x, bits)| x != 0.0 && x.is_finite() && !is_normal(x, bits))
}

/// The elements of a constant vector, or a scalar itself.
pub fn lanes(constant: Value<'_>) -> impl Iterator<Item = Value<'_>> {
    let length = if let TypeKind::Vector(_, length) = constant.ty().kind() { length } else { 1 };
    (0..length).map(move |index| constant.element(index).unwrap_or(constant))
}

fn absorbs(sum: Value<'_>) -> bool {
    matches!(sum.opcode(), Some(FAdd | FSub))
        && float_bits(sum.ty()) == Some(32)
        && sum.operands().any(|it| it.as_f64().is_some_and(|x| x.abs() >= ABSORBING))
}

/// Whether no pass turns this into a constant. Arithmetic that might be is itself guarded.
fn stays_unknown(value: Value<'_>, depth: u32) -> bool {
    match value.opcode() {
        _ if value.is_constant() => false,
        Some(FAdd | FSub) if absorbs(value) => {
            depth > 0 && value.operands().any(|it| stays_unknown(it, depth - 1))
        }
        None | Some(Call | ExtractValue | FPTrunc | FAdd | FSub | FMul | FDiv | FRem) => true,
        _ => false,
    }
}

fn is_never_denormal(value: Value<'_>, depth: u32) -> bool {
    let all_from = |first| {
        depth > 0 && value.operands().skip(first).all(|it| is_never_denormal(it, depth - 1))
    };
    match value.opcode() {
        None => value.as_f64().is_some() && !is_denormal(value),
        Some(SIToFP | UIToFP) => true,
        Some(Phi) => all_from(0),
        Some(Select) => all_from(1),
        _ => absorbs(value),
    }
}
