//! What DXC does to `fast` arithmetic on literals, for values that have become constant since.

use std::iter;
use std::ops::RangeInclusive;

use inkwell::values::InstructionOpcode::{self as Opcode, FAdd, FDiv, FMul, FSub};

use crate::Result;
use crate::dxil::{Call, Op, Operands};
use crate::llvm::Value;
use crate::passes::optimizer::emit::Emitter;
use crate::passes::optimizer::floats::{Floats, float_bits, is_normal, lanes};

/// A larger term may be added and taken away again in order to round.
const LARGEST_TERM: f64 = 64.0;
/// Factors that may change places without making a product overflow.
const MODEST: RangeInclusive<f64> = 1e-4..=1e4;
/// How many products deep to look for a second constant factor.
const DEPTH: u32 = 3;

/// A shorter way to the value of `instruction`, but for rounding. The instruction may be changed.
pub fn take<'ctx>(
    emitter: &Emitter<'ctx>,
    instruction: Value<'ctx>,
    floats: Floats,
) -> Result<Option<Value<'ctx>>> {
    let build = |opcode, left, right| {
        let built = emitter.before(instruction).binary(opcode, left, right)?;
        built.set_fast();
        Ok(Some(unchanged(built).unwrap_or(built)))
    };
    if let Some(base) = squared(instruction) {
        return build(FMul, base, base);
    }
    if !instruction.is_fast() && Call::of(instruction).is_none() {
        return Ok(None);
    }
    keep_factors_apart(instruction);
    if floats.must_flush(instruction.ty()) {
        return Ok(None);
    }
    if let Some(same) = unchanged(instruction).or_else(|| restored(instruction)) {
        return Ok(Some(same));
    }
    if let Some((opcode, left, right)) =
        merged_terms(instruction).or_else(|| merged_factors(instruction))
    {
        return build(opcode, left, right);
    }
    let Some((shared, own, factor)) = with_shared_factor(instruction) else { return Ok(None) };
    let scaled = match scaled_next(shared, factor) {
        Some(scaled) => scaled,
        None => emitter.after(shared).binary(FMul, shared, factor)?,
    };
    scaled.set_fast();
    build(FMul, scaled, own)
}

type Arithmetic<'ctx> = (Opcode, Value<'ctx>, Value<'ctx>);

fn operands(value: Value<'_>, opcode: Opcode) -> Option<(Value<'_>, Value<'_>)> {
    (value.opcode() == Some(opcode) && value.is_fast())
        .then(|| value.operand(0).zip(value.operand(1)))?
}

fn number_like(value: Value<'_>, number: f64) -> Option<Value<'_>> {
    Some(value.as_float()?.get_type().const_float(number).into())
}

fn has_one_user(value: Value<'_>) -> bool {
    value.users().len() == 1
}

/// The `x` of `pow(x, 2)`, which compilers write as `exp2(log2(x) * 2)`.
fn squared(power: Value<'_>) -> Option<Value<'_>> {
    // Metadata may say that the call is `precise`.
    fn argument(value: Value<'_>, op: Op) -> Option<Value<'_>> {
        Call::of(value)
            .filter(|it| it.op() == op && value.attachments().is_empty())?
            .arguments()
            .next()
    }
    let (left, right) = operands(argument(power, Op::Exp)?, FMul)?;
    let is_two = |it| lanes(it).all(|lane| lane.as_f64() == Some(2.0));
    let logarithm = if is_two(right) { left } else { Some(right).filter(|_| is_two(left))? };
    argument(logarithm, Op::Log)
}

/// The `x` of `x + 0` and `x * 1`.
fn unchanged(instruction: Value<'_>) -> Option<Value<'_>> {
    let same_sum = sum(instruction).filter(|&(_, sign, term)| sign > 0.0 && term == 0.0);
    let same_product = || product(instruction).filter(|&(_, factor)| factor == 1.0);
    same_sum.map(|it| it.0).or_else(|| Some(same_product()?.0))
}

/// The `b` of `a + (b - a)`, which is what `lerp` leaves at 1.
fn restored(instruction: Value<'_>) -> Option<Value<'_>> {
    let (left, right) = operands(instruction, FAdd)?;
    let minuend = |difference, term| Some(operands(difference, FSub).filter(|it| it.1 == term)?.0);
    minuend(left, right).or_else(|| minuend(right, left))
}

/// A value as `sign * x + term`.
fn sum(value: Value<'_>) -> Option<(Value<'_>, f64, f64)> {
    let sign = if value.opcode() == Some(FSub) { -1.0 } else { 1.0 };
    let (left, right) = operands(value, FAdd).or_else(|| operands(value, FSub))?;
    match right.as_f64() {
        Some(term) => Some((left, 1.0, sign * term)),
        None => Some((right, sign, left.as_f64()?)),
    }
}

fn merged_terms(instruction: Value<'_>) -> Option<Arithmetic<'_>> {
    let (inner, outer_sign, outer) = sum(instruction)?;
    let (x, inner_sign, first) = sum(inner)?;
    let (term, bits) = (outer_sign * first + outer, float_bits(x.ty())?);
    let is_modest = first.abs().max(outer.abs()) <= LARGEST_TERM;
    let is_ordinary = term == 0.0 || is_normal(term, bits);
    let term = number_like(x, term).filter(|_| is_modest && is_ordinary && has_one_user(inner))?;
    Some(if outer_sign == inner_sign { (FAdd, x, term) } else { (FSub, term, x) })
}

/// A value as `x * factor`.
fn product(value: Value<'_>) -> Option<(Value<'_>, f64)> {
    if let Some((dividend, divisor)) = operands(value, FDiv) {
        return Some((dividend, divisor.as_f64()?.recip()));
    }
    let (left, right) = operands(value, FMul)?;
    with_constant(left, right)
}

fn with_constant<'ctx>(left: Value<'ctx>, right: Value<'ctx>) -> Option<(Value<'ctx>, f64)> {
    right.as_f64().map(|factor| (left, factor)).or_else(|| Some((right, left.as_f64()?)))
}

fn are_mergeable(inner: f64, outer: f64, scaled: Value<'_>) -> bool {
    let bits = float_bits(scaled.ty());
    bits.is_some_and(|bits| [inner, outer, inner * outer].into_iter().all(|it| is_normal(it, bits)))
}

/// Or the driver would merge two factors into a denormal, which it could not while they were unknown.
fn keep_factors_apart(instruction: Value<'_>) {
    let outer = match Call::of(instruction).map(Call::operands) {
        Some(Operands::FMad { a, b, .. }) => with_constant(a.get(), b.get()),
        _ => product(instruction),
    };
    if let Some((scaled, outer)) = outer
        && let Some((_, inner)) = product(scaled)
        && inner * outer != 0.0
        && !are_mergeable(inner, outer, scaled)
    {
        scaled.clear_fast();
    }
}

fn merged_factors(instruction: Value<'_>) -> Option<Arithmetic<'_>> {
    let (scaled, outer) = product(instruction)?;
    let (x, inner) = match product(scaled) {
        Some(direct) => Some(direct).filter(|it| are_mergeable(it.1, outer, scaled))?,
        // Without a factor, a product of 16 bits may well overflow.
        None if float_bits(scaled.ty()) == Some(16) => return None,
        None => (scaled, take_factor(scaled, outer, DEPTH)?),
    };
    Some((FMul, x, number_like(x, inner * outer)?))
}

/// Takes a constant factor out of a product of several values, if nothing else uses those.
fn take_factor(value: Value<'_>, outer: f64, depth: u32) -> Option<f64> {
    let (left, right) = operands(value, FMul).filter(|_| depth > 0 && has_one_user(value))?;
    (0..).zip([left, right]).find_map(|(index, operand)| match product(operand) {
        Some((x, inner)) => {
            let is_modest = MODEST.contains(&inner.abs()) && are_mergeable(inner, outer, x);
            (is_modest && has_one_user(operand)).then(|| value.set_operand(index, x))?;
            Some(inner)
        }
        None => take_factor(operand, outer, depth - 1),
    })
}

/// A value as `shared * own * factor`, if others scale `shared` alike, as a vector's components do.
fn with_shared_factor<'ctx>(value: Value<'ctx>) -> Option<(Value<'ctx>, Value<'ctx>, Value<'ctx>)> {
    let (inner, number) = product(value).filter(|it| MODEST.contains(&it.1.abs()))?;
    let (left, right) = operands(inner, FMul).filter(|it| it.0 != it.1 && has_one_user(inner))?;
    let factor = number_like(value, number).filter(|_| float_bits(value.ty()) == Some(32))?;
    let is_sibling = |it: Value<'ctx>| {
        let is_scaled = |user| product(user).is_some_and(|(_, other)| other == number);
        it != inner
            && operands(it, FMul).is_some()
            && matches!(it.users()[..], [user] if is_scaled(user))
    };
    let is_shared = |it: Value<'ctx>| {
        it.as_instruction().is_some()
            && (scaled_next(it, factor).is_some() || it.users().into_iter().any(is_sibling))
    };
    let (shared, own) = [(left, right), (right, left)].into_iter().find(|it| is_shared(it.0))?;
    Some((shared, own, factor))
}

/// The product with `factor` that comes just after `value`, and so dominates all that it does.
fn scaled_next<'ctx>(value: Value<'ctx>, factor: Value<'ctx>) -> Option<Value<'ctx>> {
    let mut following = iter::successors(value.as_instruction(), |it| it.get_next_instruction());
    following.next();
    let next = Value::from(following.find(|it| it.get_opcode() != Opcode::Phi)?);
    (operands(next, FMul) == Some((value, factor))).then_some(next)
}
