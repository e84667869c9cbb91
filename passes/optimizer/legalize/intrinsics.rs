//! LLVM's intrinsics, as `dx.op` calls or plain arithmetic.

use inkwell::IntPredicate::{self, EQ, NE, SGT, SLT, UGT, ULT};
use inkwell::values::InstructionOpcode::*;

use super::float_intrinsics;
use crate::Result;
use crate::dxil::{Op, Shader};
use crate::llvm::{Type, Value};
use crate::passes::optimizer::emit::{Emitter, not_dxil, width};

pub fn lower<'ctx>(emitter: &Emitter<'ctx>, shader: &Shader<'ctx>) -> Result<()> {
    for call in Vec::from_iter(shader.module().instructions().filter(|&it| is_foreign(it))) {
        let (name, arguments) = parts(call);
        let words: Vec<_> = name.split('.').skip(1).collect();
        emitter.before(call);
        match (&*words, &*arguments) {
            (["assume" | "donothing" | "sideeffect" | "trap", ..] | [_, "noalias", ..], _) => {
                call.erase()
            }
            ([operation, "with", "overflow", _], &[a, b]) => {
                let fields =
                    with_overflow(emitter, operation, a, b)?.ok_or_else(|| not_dxil(call))?;
                replace_fields(call, fields)?;
            }
            _ => call.replace_by(
                value(emitter, &words, &arguments, call.ty())?.ok_or_else(|| not_dxil(call))?,
            ),
        }
    }
    Ok(())
}

/// The name of what a call calls, and its arguments.
pub fn parts(call: Value<'_>) -> (String, Vec<Value<'_>>) {
    let name = call.callee().map(|it| Value::from(it).name().into_owned()).unwrap_or_default();
    (name, call.operands().take(call.operand_count() as usize - 1).collect())
}

/// Whether this calls an intrinsic that DXIL lacks.
pub fn is_foreign(instruction: Value<'_>) -> bool {
    instruction.callee().map(Value::from).is_some_and(|callee| {
        callee.name_starts_with("llvm.")
            && !["llvm.dbg.", "llvm.lifetime."].iter().any(|own| callee.name_starts_with(own))
    })
}

fn replace_fields<'ctx>(call: Value<'ctx>, fields: [Value<'ctx>; 2]) -> Result<()> {
    for user in call.users() {
        let extraction = user.as_instruction().filter(|it| it.get_opcode() == ExtractValue);
        user.replace_by(
            fields[extraction.ok_or_else(|| not_dxil(call))?.get_indices()[0] as usize],
        );
    }
    call.erase();
    Ok(())
}

pub fn value<'ctx>(
    emitter: &Emitter<'ctx>,
    words: &[&str],
    arguments: &[Value<'ctx>],
    result: Type<'ctx>,
) -> Result<Option<Value<'ctx>>> {
    let Some((ty, &name)) = arguments.first().map(|it| it.ty()).zip(words.first()) else {
        return Ok(None);
    };
    let bits = u64::from(width(ty));
    let is_native = matches!(ty.integer_width(), Some(32 | 64));
    Ok(Some(match (words, arguments) {
        (["expect", ..], &[x, ..]) => x,
        (["smax", _], &[a, b]) => extreme(emitter, Op::IMax, SGT, a, b)?,
        (["smin", _], &[a, b]) => extreme(emitter, Op::IMin, SLT, a, b)?,
        (["umax", _], &[a, b]) => extreme(emitter, Op::UMax, UGT, a, b)?,
        (["umin", _], &[a, b]) => extreme(emitter, Op::UMin, ULT, a, b)?,
        (["abs", _], &[x, _]) => {
            extreme(emitter, Op::IMax, SGT, x, emitter.binary(Sub, ty.zero(), x)?)?
        }
        (["usub", "sat", _], &[a, b]) => {
            emitter.binary(Sub, extreme(emitter, Op::UMax, UGT, a, b)?, b)?
        }
        (["uadd", "sat", _], &[a, b]) => {
            let room = emitter.with(Xor, b, u64::MAX)?;
            emitter.binary(Add, extreme(emitter, Op::UMin, ULT, a, room)?, b)?
        }
        ([operation @ ("sadd" | "ssub"), "sat", _], &[a, b]) if bits <= 64 => {
            let Some([result, overflows]) = with_overflow(emitter, operation, a, b)? else {
                return Ok(None);
            };
            let limit =
                emitter.with(Xor, emitter.with(AShr, a, bits - 1)?, (1 << (bits - 1)) - 1)?;
            emitter.select(overflows, limit, result)?
        }
        (["fshl" | "fshr", _], &[high, low, count]) => {
            funnel_shift(emitter, name == "fshl", high, low, count)?
        }
        (["bitreverse", _], &[x]) if is_native => emitter.operation(Op::Bfrev, ty, &[x])?,
        (["bitreverse", _], &[x]) => reverse(emitter, x, 1)?,
        (["bswap", _], &[x]) => reverse(emitter, x, 8)?,
        (["ctpop" | "ctlz" | "cttz", _], &[x, ..]) if ty.integer_width() <= Some(64) => {
            count_bits(emitter, name, x)?
        }
        (["ucmp" | "scmp", ..], &[a, b]) => {
            let tests = if name == "ucmp" { [UGT, ULT] } else { [SGT, SLT] };
            let [above, below] =
                tests.map(|it| emitter.cast(ZExt, emitter.compare(it, a, b)?, result));
            emitter.binary(Sub, above?, below?)?
        }
        _ => return float_intrinsics::value(emitter, words, arguments),
    }))
}

/// The operation where there is one for the type, else the operand that wins the comparison.
fn extreme<'ctx>(
    emitter: &Emitter<'ctx>,
    op: Op,
    wins: IntPredicate,
    a: Value<'ctx>,
    b: Value<'ctx>,
) -> Result<Value<'ctx>> {
    if matches!(a.ty().integer_width(), Some(32 | 64)) {
        emitter.operation(op, a.ty(), &[a, b])
    } else {
        emitter.select(emitter.compare(wins, a, b)?, a, b)
    }
}

fn with_overflow<'ctx>(
    emitter: &Emitter<'ctx>,
    operation: &str,
    a: Value<'ctx>,
    b: Value<'ctx>,
) -> Result<Option<[Value<'ctx>; 2]>> {
    let zero = a.ty().zero();
    let result = match operation {
        "uadd" | "sadd" => emitter.binary(Add, a, b)?,
        "usub" | "ssub" => emitter.binary(Sub, a, b)?,
        "umul" | "smul" => emitter.binary(Mul, a, b)?,
        _ => return Ok(None),
    };
    let overflows = match operation {
        "uadd" => emitter.compare(ULT, result, a)?,
        "usub" => emitter.compare(ULT, a, b)?,
        "sadd" | "ssub" => {
            let should_fall =
                emitter.compare(if operation == "sadd" { SLT } else { SGT }, b, zero)?;
            emitter.binary(Xor, emitter.compare(SLT, result, a)?, should_fall)?
        }
        _ => {
            let is_factor = emitter.compare(NE, a, zero)?;
            let divisor = emitter.select(is_factor, a, a.ty().integer(1))?;
            let division = if operation == "umul" { UDiv } else { SDiv };
            let differs = emitter.compare(NE, emitter.binary(division, result, divisor)?, b)?;
            let overflows = emitter.binary(And, is_factor, differs)?;
            if operation == "umul" {
                overflows
            } else {
                // Minus one times the least integer is the one overflow that division undoes.
                let signs = emitter.binary(And, emitter.binary(And, a, b)?, result)?;
                emitter.binary(Or, overflows, emitter.compare(SLT, signs, zero)?)?
            }
        }
    };
    Ok(Some([result, overflows]))
}

fn funnel_shift<'ctx>(
    emitter: &Emitter<'ctx>,
    goes_left: bool,
    high: Value<'ctx>,
    low: Value<'ctx>,
    count: Value<'ctx>,
) -> Result<Value<'ctx>> {
    let (ty, bits) = (high.ty(), u64::from(width(high.ty())));
    let wrap = |count| match bits.is_power_of_two() {
        true => emitter.with(And, count, bits - 1),
        false => emitter.with(URem, count, bits),
    };
    let count = wrap(count)?;
    let rest = wrap(emitter.binary(Sub, ty.integer(bits), count)?)?;
    let (left, right, kept) = if goes_left { (count, rest, high) } else { (rest, count, low) };
    let joined =
        emitter.binary(Or, emitter.binary(Shl, high, left)?, emitter.binary(LShr, low, right)?)?;
    if high == low || count.as_u64().is_some_and(|count| count != 0) {
        return Ok(joined);
    }
    emitter.select(emitter.compare(EQ, count, ty.zero())?, kept, joined)
}

/// Reverses the order of the fields of `size` bits.
fn reverse<'ctx>(emitter: &Emitter<'ctx>, x: Value<'ctx>, size: u32) -> Result<Value<'ctx>> {
    let last = width(x.ty()).min(64) - size;
    let mut fields = (0..=last).step_by(size as usize).map(|to| {
        let from = last - to;
        let moved = match to.abs_diff(from) {
            0 => x,
            distance => emitter.with(if to > from { Shl } else { LShr }, x, distance.into())?,
        };
        if to == 0 || to == last {
            Ok(moved)
        } else {
            emitter.with(And, moved, ((1 << size) - 1) << to)
        }
    });
    let first = fields.next().unwrap_or(Ok(x))?;
    fields.try_fold(first, |joined, field| emitter.binary(Or, joined, field?))
}

fn count_bits<'ctx>(emitter: &Emitter<'ctx>, name: &str, x: Value<'ctx>) -> Result<Value<'ctx>> {
    let (context, bits) = (emitter.context(), width(x.ty()));
    let word = context.i32_type().into();
    let wide = emitter.resize(ZExt, x, if bits > 32 { context.i64_type().into() } else { word })?;
    let count = match name {
        "ctpop" => emitter.operation(Op::Countbits, word, &[wide])?,
        _ => {
            let op = if name == "ctlz" { Op::FirstbitHi } else { Op::FirstbitLo };
            let padding = if name == "ctlz" { width(wide.ty()) - bits } else { 0 };
            // For zero both give all ones.
            let found = emitter.operation(op, word, &[wide])?;
            let count =
                extreme(emitter, Op::UMin, ULT, found, word.integer((bits + padding).into()))?;
            if padding == 0 { count } else { emitter.with(Sub, count, padding.into())? }
        }
    };
    emitter.resize(ZExt, count, x.ty())
}
