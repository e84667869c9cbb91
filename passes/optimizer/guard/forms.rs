//! The forms that `instcombine` prefers, and that DXIL forbids or takes differently.

use inkwell::values::InstructionOpcode::*;

use super::veils::{Veil, Veils, is_veil};
use crate::Result;
use crate::llvm::{ModuleRef, Value};
use crate::passes::optimizer::dialect::Dialect;
use crate::passes::optimizer::emit::width;
use crate::passes::optimizer::floats::is_arithmetic;

/// Prevents phis of pointers and of structures, casts of pointers, a `switch` on fewer bits, and
/// reasoning about 16-bit integers that may really have more.
pub fn cover<'ctx>(
    veils: &mut Veils<'ctx>,
    instruction: Value<'ctx>,
    dialect: Dialect,
) -> Result<()> {
    let is_loose = |value: Value<'ctx>| dialect.has_minimum_precision && width(value.ty()) == 16;
    let (Some(opcode), Some(first)) = (instruction.opcode(), instruction.operand(0)) else {
        return Ok(());
    };
    match opcode {
        Load | ExtractValue => veils.cover_result(instruction),
        ZExt | SExt if is_loose(first) => veils.cover_result(instruction),
        Store | Switch => veils.cover_operand(instruction, 0, Veil::Plain),
        BitCast | AddrSpaceCast if first.address_space().is_some() => {
            veils.cover_operand(instruction, 0, Veil::Plain)
        }
        Trunc if is_loose(instruction) => veils.cover_operand(instruction, 0, Veil::Plain),
        // `c ? v * s : v` would become `v * (c ? s : 1)`, which may flush the bits of `v`.
        _ if is_arithmetic(instruction) && instruction.users().into_iter().any(passes_bits_on) => {
            veils.cover_result(instruction)
        }
        _ => Ok(()),
    }
}

fn passes_bits_on(user: Value<'_>) -> bool {
    matches!(
        user.opcode(),
        Some(Select | Phi | BitCast | InsertElement | ExtractElement | ShuffleVector)
    )
}

/// The truncations to 16 bits that have no veil, so that LLVM must have added them.
pub fn new_narrowings<'ctx>(module: &ModuleRef<'ctx>) -> Vec<Value<'ctx>> {
    let is_new = |value: &Value<'ctx>| {
        value.opcode() == Some(Trunc)
            && width(value.ty()) == 16
            && !value.operand(0).is_some_and(is_veil)
    };
    module.instructions().filter(is_new).collect()
}
