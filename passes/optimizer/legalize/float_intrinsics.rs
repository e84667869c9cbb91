//! LLVM's intrinsics on floating-point numbers, as `dx.op` calls or plain arithmetic.

use inkwell::FloatPredicate;
use inkwell::IntPredicate::{SLT, ULE};
use inkwell::values::InstructionOpcode::*;

use crate::Result;
use crate::dxil::Op;
use crate::llvm::{TypeKind, Value};
use crate::passes::optimizer::emit::{Emitter, basic, width};

pub fn value<'ctx>(
    emitter: &Emitter<'ctx>,
    words: &[&str],
    arguments: &[Value<'ctx>],
) -> Result<Option<Value<'ctx>>> {
    let ty = arguments[0].ty();
    if let Some(op) = operation(words[0], ty.scalar().kind() == TypeKind::Float(64)) {
        return emitter.operation(op, ty, arguments).map(Some);
    }
    let TypeKind::Float(_) = ty.kind() else { return Ok(None) };
    Ok(Some(match (words, arguments) {
        (["copysign", _], &[magnitude, sign]) => copy_sign(emitter, magnitude, sign)?,
        (["is", "fpclass", _], &[x, classes]) => {
            is_of_class(emitter, x, classes.as_u64().unwrap_or(0))?
        }
        // Unlike DXIL's, these pass a NaN on.
        ([name @ ("minimum" | "maximum"), _], &[a, b]) => {
            let op = if *name == "minimum" { Op::FMin } else { Op::FMax };
            let (left, right) = (basic(a)?.into_float_value(), basic(b)?.into_float_value());
            let has_nan = emitter.build_float_compare(FloatPredicate::UNO, left, right, "")?;
            emitter.select(
                has_nan.into(),
                emitter.binary(FAdd, a, b)?,
                emitter.operation(op, ty, arguments)?,
            )?
        }
        _ => return Ok(None),
    }))
}

fn operation(name: &str, is_double: bool) -> Option<Op> {
    Some(match (name, is_double) {
        ("fabs", _) => Op::FAbs,
        ("minnum" | "minimumnum", _) => Op::FMin,
        ("maxnum" | "maximumnum", _) => Op::FMax,
        ("fmuladd", _) => Op::FMad,
        ("fma", true) => Op::Fma,
        ("sqrt", false) => Op::Sqrt,
        ("floor", false) => Op::Round_ni,
        ("ceil", false) => Op::Round_pi,
        ("trunc", false) => Op::Round_z,
        ("rint" | "nearbyint" | "roundeven", false) => Op::Round_ne,
        ("sin", false) => Op::Sin,
        ("cos", false) => Op::Cos,
        ("exp2", false) => Op::Exp,
        ("log2", false) => Op::Log,
        _ => return None,
    })
}

fn copy_sign<'ctx>(
    emitter: &Emitter<'ctx>,
    magnitude: Value<'ctx>,
    sign: Value<'ctx>,
) -> Result<Value<'ctx>> {
    let sign_bit = 1 << (width(emitter.integer_like(sign.ty())) - 1);
    let part = |value, mask| emitter.with(And, emitter.bits_of(value)?, mask);
    let joined = emitter.binary(Or, part(magnitude, sign_bit - 1)?, part(sign, sign_bit)?)?;
    emitter.cast(BitCast, joined, sign.ty())
}

/// `classes` has a bit for signalling and for quiet NaNs, then for each kind of number from minus
/// infinity up. Each is a range of magnitudes.
fn is_of_class<'ctx>(emitter: &Emitter<'ctx>, x: Value<'ctx>, classes: u64) -> Result<Value<'ctx>> {
    let bits = emitter.bits_of(x)?;
    let (ty, largest) = (bits.ty(), u64::MAX >> (65 - width(bits.ty())));
    let least_normal = match width(ty) {
        16 => 1 << 10,
        32 => 1 << 23,
        _ => 1 << 52,
    };
    let infinity = largest & !(least_normal - 1);
    let quiet = infinity + least_normal / 2;
    // With the bits of the negative and of the positive class.
    let ranges = [
        (0, 0, [5, 6]),
        (1, least_normal - 1, [4, 7]),
        (least_normal, infinity - 1, [3, 8]),
        (infinity, infinity, [2, 9]),
        (infinity + 1, quiet - 1, [0, 0]),
        (quiet, largest, [1, 1]),
    ];
    let magnitude = emitter.with(And, bits, largest)?;
    let mut result = None;
    for (first, last, signs) in ranges {
        let [negative, positive] = signs.map(|bit| classes >> bit & 1 == 1);
        if !negative && !positive {
            continue;
        }
        let mut test =
            emitter.compare(ULE, emitter.with(Sub, magnitude, first)?, ty.integer(last - first))?;
        if negative != positive {
            let has_sign =
                emitter.with(Xor, emitter.compare(SLT, bits, ty.zero())?, positive.into())?;
            test = emitter.binary(And, test, has_sign)?;
        }
        result = Some(result.map_or(Ok(test), |others| emitter.binary(Or, others, test))?);
    }
    Ok(result.unwrap_or(emitter.bool(false).into()))
}
