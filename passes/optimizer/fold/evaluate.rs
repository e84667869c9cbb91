//! The value of a `dx.op` call on constants, by Direct3D's rules.
//!
//! `libm` gives the same bits on every machine. Whatever meets a NaN, an infinity or a denormal
//! that is not flushed is left to the GPU, since GPUs differ there.

use half::f16;

use crate::dxil::{Call, Op};
use crate::llvm::{Type, TypeKind, Value};
use crate::passes::optimizer::floats::{Floats, is_normal};

pub fn call(call: Call<'_>, floats: Floats) -> Option<Value<'_>> {
    if !call.arguments().all(Value::is_constant) {
        return None;
    }
    flush_arguments(call, floats);
    let arguments: Vec<_> = call.arguments().collect();
    let (op, ty, first) = (call.op(), call.value().ty(), arguments.first()?.ty());
    if let TypeKind::Float(bits) = first.kind() {
        let numbers = arguments.iter().map(|it| it.as_f64().filter(|&x| is_ordinary(x, bits)));
        let numbers = numbers.collect::<Option<Vec<_>>>()?;
        return match (op, &*numbers) {
            (Op::IsNaN | Op::IsInf, _) => Some(ty.integer(0)),
            (Op::IsFinite, _) => Some(ty.integer(1)),
            (Op::IsNormal, &[x]) => Some(ty.integer((x != 0.0).into())),
            // GPUs round this conversion in different directions.
            (Op::LegacyF32ToF16, &[x]) => Some(f16::from_f64(x))
                .filter(|half| half.to_f64() == x)
                .map(|half| ty.integer(half.to_bits().into())),
            _ => {
                let flushes = floats.flushes(first);
                let round = |x| intermediate(x, bits, flushes);
                float_constant(ty, round(of_floats(op, &numbers, round)?))
            }
        };
    }
    let integers = arguments.iter().map(|it| it.as_u64()).collect::<Option<Vec<_>>>()?;
    match (op, &*integers) {
        (Op::LegacyF16ToF32, &[bits]) => float_constant(ty, f16::from_bits(bits as u16).to_f64()),
        (Op::MakeDouble, &[low, high]) => float_constant(ty, f64::from_bits(high << 32 | low)),
        _ => of_integers(op, &integers, first.integer_width()?).map(|bits| ty.integer(bits)),
    }
}

/// Like [`call`], but only where every GPU gives the same bits, as `precise` asks.
pub fn exact_call(precise: Call<'_>, floats: Floats) -> Option<Value<'_>> {
    use Op::*;
    let is_approximate = (Cos..=Exp).contains(&precise.op())
        || matches!(precise.op(), Log | Sqrt | Rsqrt | Dot2 | Dot3 | Dot4);
    flush_arguments(precise, floats);
    if is_approximate { None } else { call(precise, floats) }
}

/// Gives arithmetic on constants its operands as it would take them.
fn flush_arguments(call: Call<'_>, floats: Floats) {
    use Op::*;
    let computes = (Cos..=Round_z).contains(&call.op())
        || matches!(call.op(), Saturate | FMax | FMin | FMad | Dot2 | Dot3 | Dot4);
    if computes && call.arguments().all(Value::is_constant) {
        for operand in call.each_operand() {
            operand.set(floats.flushed(operand.get()).unwrap_or(operand.get()));
        }
    }
}

fn of_floats(op: Op, numbers: &[f64], round: impl Fn(f64) -> f64) -> Option<f64> {
    use Op::*;
    Some(match (op, numbers) {
        (FAbs, &[x]) => x.abs(),
        (Saturate, &[x]) => x.clamp(0.0, 1.0) + 0.0,
        (Cos, &[x]) => libm::cos(x),
        (Sin, &[x]) => libm::sin(x),
        (Tan, &[x]) => libm::tan(x),
        (Acos, &[x]) => libm::acos(x),
        (Asin, &[x]) => libm::asin(x),
        (Atan, &[x]) => libm::atan(x),
        (Hcos, &[x]) => libm::cosh(x),
        (Hsin, &[x]) => libm::sinh(x),
        (Htan, &[x]) => libm::tanh(x),
        (Exp, &[x]) => libm::exp2(x),
        (Log, &[x]) => libm::log2(x),
        (Sqrt, &[x]) => x.sqrt(),
        (Rsqrt, &[x]) => x.sqrt().recip(),
        (Frc, &[x]) => Some(round(x - x.floor())).filter(|&fraction| fraction < 1.0)?,
        (Round_ne, &[x]) => x.round_ties_even(),
        (Round_ni, &[x]) => x.floor(),
        (Round_pi, &[x]) => x.ceil(),
        (Round_z, &[x]) => x.trunc(),
        (FMax, &[a, b]) => libm::fmaximum(a, b),
        (FMin, &[a, b]) => libm::fminimum(a, b),
        (FMad, &[a, b, c]) => round(a * b) + c,
        (Fma, &[a, b, c]) => libm::fma(a, b, c),
        (Dot2 | Dot3 | Dot4, _) => {
            let (left, right) = numbers.split_at(numbers.len() / 2);
            left.iter().zip(right).fold(0.0, |sum, (a, b)| round(sum + round(a * b)))
        }
        (DerivCoarseX | DerivCoarseY | DerivFineX | DerivFineY, _) => 0.0,
        _ => return None,
    })
}

fn of_integers(op: Op, integers: &[u64], width: u32) -> Option<u64> {
    use Op::*;
    let spare = 64_u32.checked_sub(width)?;
    let signed = |x: u64| (x << spare).cast_signed() >> spare;
    let from_top = |x: u64| if x == 0 { u64::MAX } else { (x << spare).leading_zeros().into() };
    Some(match (op, integers) {
        (Bfrev, &[x]) => x.reverse_bits() >> spare,
        (Countbits, &[x]) => x.count_ones().into(),
        (FirstbitLo, &[0]) => u64::MAX,
        (FirstbitLo, &[x]) => x.trailing_zeros().into(),
        (FirstbitHi, &[x]) => from_top(x),
        (FirstbitSHi, &[x]) => from_top((signed(x) ^ (signed(x) >> 63)).cast_unsigned()),
        (IMax, &[a, b]) => signed(a).max(signed(b)).cast_unsigned(),
        (IMin, &[a, b]) => signed(a).min(signed(b)).cast_unsigned(),
        (UMax, &[a, b]) => a.max(b),
        (UMin, &[a, b]) => a.min(b),
        (IMad | UMad, &[a, b, c]) => a.wrapping_mul(b).wrapping_add(c),
        _ => return None,
    })
}

fn round(x: f64, bits: u32) -> f64 {
    match bits {
        16 => f16::from_f64(x).to_f64(),
        32 => (x as f32).into(),
        _ => x,
    }
}

/// Rounds, and spoils the result if it would be built on a denormal or an infinity.
fn intermediate(x: f64, bits: u32, flushes: bool) -> f64 {
    match is_ordinary(x, bits) {
        true => round(x, bits),
        false if flushes && x.abs() < 1.0 => 0f64.copysign(x),
        false => f64::NAN,
    }
}

fn is_ordinary(x: f64, bits: u32) -> bool {
    x == 0.0 || is_normal(x, bits)
}

fn float_constant(ty: Type<'_>, x: f64) -> Option<Value<'_>> {
    let TypeKind::Float(bits) = ty.kind() else { return None };
    let ty = ty.as_basic()?.into_float_type();
    is_ordinary(x, bits).then(|| ty.const_float(round(x, bits)).into())
}
