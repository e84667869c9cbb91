//! The instructions that mean something else in Direct3D than in LLVM.

use inkwell::values::InstructionOpcode::*;
use inkwell::{FloatPredicate, IntPredicate};

use super::veils::{Veil, Veils};
use crate::Result;
use crate::llvm::Value;
use crate::llvm::optimizer::LlvmPass;
use crate::passes::optimizer::break_condition;
use crate::passes::optimizer::emit::width;
use crate::passes::optimizer::floats::{Floats, float_bits};
use crate::passes::optimizer::undefined::{is_transparent, unbounded_indices};

pub fn cover<'ctx>(
    veils: &mut Veils<'ctx>,
    instruction: Value<'ctx>,
    floats: Floats,
    pass: LlvmPass,
) -> Result<()> {
    for index in guarded_operands(instruction, floats) {
        veils.cover_operand(instruction, index, Veil::Plain)?;
    }
    if floats.is_strict(instruction) {
        veils.cover_result(instruction)?;
    }
    if pass == LlvmPass::Gvn {
        cover_equality(veils, instruction)?;
    }
    veils.cover_non_uniform(instruction)
}

/// The operands that LLVM must not reason about: those of floating-point instructions that it
/// would evaluate by other rules, and those that it may find to make the result poison.
pub fn guarded_operands(instruction: Value<'_>, floats: Floats) -> Vec<u32> {
    let unless_below = |index, limit| {
        Vec::from_iter((!instruction.has_operand_below(index, limit)).then_some(index))
    };
    let elements = || instruction.operand(0).map_or(0, |vector| vector.ty().element_count());
    match instruction.opcode() {
        Some(FPToSI | FPToUI | FPTrunc) => vec![0],
        Some(SIToFP | UIToFP) if float_bits(instruction.ty()) == Some(16) => vec![0],
        Some(FAdd | FSub | FMul | FDiv | FRem) if floats.is_strict(instruction) => vec![0, 1],
        Some(FAdd | FSub | FMul | FDiv | FRem | FCmp | FPExt)
            if floats.may_be_misjudged(instruction) =>
        {
            // One is enough, and LLVM can still use a constant that it sees.
            let varying = instruction.operands().position(|it| !it.is_constant());
            vec![varying.unwrap_or(0) as u32]
        }
        Some(SDiv | SRem | UDiv | URem) if !has_plain_divisor(instruction) => vec![1],
        Some(Shl | LShr | AShr) => unless_below(1, width(instruction.ty()).into()),
        Some(ExtractElement) => unless_below(1, elements()),
        Some(InsertElement) => unless_below(2, elements()),
        Some(GetElementPtr) if is_transparent(instruction) => unbounded_indices(instruction),
        Some(Load) if break_condition::is_read(instruction) => vec![0],
        _ => Vec::new(),
    }
}

fn has_plain_divisor(division: Value<'_>) -> bool {
    let all_ones = division.ty().integer(u64::MAX);
    division.operand(1).is_some_and(|it| it.as_u64().is_some_and(|n| n != 0) && it != all_ones)
}

/// Where two values are equal, `gvn` uses one for the other. But only one of them may be the same
/// in all lanes, as a descriptor's index must be, and floats can be equal with other bits.
fn cover_equality<'ctx>(veils: &mut Veils<'ctx>, test: Value<'ctx>) -> Result<()> {
    use FloatPredicate::{OEQ, ONE, UEQ, UNE};
    let Some(comparison) = test.as_instruction() else { return Ok(()) };
    let is_equality = match comparison.get_opcode() {
        ICmp => {
            matches!(comparison.get_icmp_predicate(), Some(IntPredicate::EQ | IntPredicate::NE))
                && !test.operands().any(Value::is_constant)
        }
        FCmp => matches!(comparison.get_fcmp_predicate(), Some(OEQ | ONE | UEQ | UNE)),
        _ => false,
    };
    if is_equality {
        (0..2).try_for_each(|index| veils.cover_operand(test, index, Veil::Compared))?;
    }
    Ok(())
}
