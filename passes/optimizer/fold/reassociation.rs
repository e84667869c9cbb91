//! What a new constant leaves of `fast` arithmetic: `lerp` at 1, and repeated scaling.

use inkwell::values::InstructionOpcode::{self as Opcode, FAdd, FDiv, FMul, FSub};

use crate::dxil::{Call, Operands};
use crate::llvm::Value;
use crate::passes::optimizer::floats::{Floats, float_bits, is_normal};

pub fn apply(instruction: Value<'_>, floats: Floats) {
    if let Some((left, right)) = operands(instruction, FAdd) {
        let restored = |difference, term| operands(difference, FSub).filter(|it| it.1 == term);
        let original = restored(left, right).or(restored(right, left));
        if let Some((original, _)) = original.filter(|_| !floats.must_flush(instruction.ty())) {
            instruction.replace_by(original);
        }
    } else if let Some((scaled, outer)) = scaling(instruction)
        && let Some((original, inner)) = scaling(scaled).filter(|_| Call::of(scaled).is_none())
        && inner * outer != 0.0
        && let Some((bits, number)) = float_bits(scaled.ty()).zip(scaled.as_float())
    {
        if ![inner, outer, inner * outer].into_iter().all(|factor| is_normal(factor, bits)) {
            // Or the driver would merge the factors, which it could not while they were unknown.
            scaled.clear_fast();
        } else if [instruction, scaled].iter().all(|it| it.opcode() == Some(FMul))
            && !floats.must_flush(instruction.ty())
        {
            instruction.set_operand(0, original);
            instruction.set_operand(1, number.get_type().const_float(inner * outer));
        }
    }
}

fn operands(value: Value<'_>, opcode: Opcode) -> Option<(Value<'_>, Value<'_>)> {
    value
        .operand(0)
        .zip(value.operand(1))
        .filter(|_| value.opcode() == Some(opcode) && value.is_fast())
}

/// What an instruction multiplies by a constant, and that constant.
fn scaling(value: Value<'_>) -> Option<(Value<'_>, f64)> {
    if let Some((dividend, divisor)) = operands(value, FDiv) {
        return Some((dividend, divisor.as_f64()?.recip()));
    }
    let (a, b) = match Call::of(value).map(Call::operands) {
        Some(Operands::FMad { a, b, .. }) => (a.get(), b.get()),
        _ => operands(value, FMul)?,
    };
    b.as_f64().map(|factor| (a, factor)).or_else(|| Some((b, a.as_f64()?)))
}
