//! Evaluates what LLVM does not know, or must not see: `dx.op` calls and guarded instructions.

mod arithmetic;
mod evaluate;
mod paths;
mod reassociation;

use inkwell::values::FunctionValue;
use inkwell::values::InstructionOpcode::{
    self as Opcode, AShr, Add, FAdd, FMul, FPExt, FPTrunc, LShr, Load, Phi, SDiv, SRem, Shl, Store,
    UDiv, URem,
};
use paths::Paths;

use super::dialect::Dialect;
use super::emit::Emitter;
use super::floats::{Floats, float_bits};
use super::guard::guarded_operands;
use super::undefined::{index_out_of_range, is_transparent};
use crate::Result;
use crate::analysis::Loops;
use crate::dxil::{Call, Op, Shader};
use crate::llvm::optimizer::in_order;
use crate::llvm::{Value, instructions_in};

/// Each function, with the rules for its numbers.
fn functions<'ctx>(shader: &Shader<'ctx>, dialect: Dialect) -> Vec<(FunctionValue<'ctx>, Floats)> {
    let bodies = shader.module().get_functions().filter(|it| it.get_first_basic_block().is_some());
    bodies.map(|function| (function, Floats::of(function, dialect))).collect()
}

/// Folds guarded instructions whose operands are constants.
pub fn guarded_constants(shader: &Shader<'_>, dialect: Dialect) {
    for (function, floats) in functions(shader, dialect) {
        for instruction in in_order(function).filter(|&it| may_be_guarded(it, floats)) {
            if let Some(constant) =
                arithmetic::value(instruction, floats).filter(|&it| is_defined(it))
            {
                instruction.replace_by(constant);
            }
        }
    }
}

/// Folds each instruction in turn, so that one sweep follows a chain of any length.
pub fn everything(shader: &Shader<'_>, dialect: Dialect) -> Result<()> {
    let emitter = Emitter::new(shader);
    let precise_kind = shader.context().get_kind_id("dx.precise");
    for (function, floats) in functions(shader, dialect) {
        let (loops, mut paths) = (Loops::of(function), Paths::default());
        for &block in loops.control_flow().blocks() {
            for instruction in Vec::from_iter(instructions_in(block)) {
                let simpler = match (Call::of(instruction), instruction.opcode()) {
                    (Some(call), _) if instruction.attachment(precise_kind).is_some() => {
                        evaluate::exact_call(call, floats)
                    }
                    (Some(call), _) => match evaluate::call(call, floats) {
                        None if floats.must_flush(instruction.ty()) => None,
                        None => identity(emitter.before(instruction), call)?,
                        constant => constant,
                    },
                    (_, Some(Phi)) if loops.is_reducible() => {
                        paths.constant(instruction, block).or_else(|| instruction.simplified())
                    }
                    (_, Some(Store)) if instruction.operand(1).is_some_and(is_out_of_range) => {
                        instruction.erase();
                        None
                    }
                    _ => match simpler(instruction, floats) {
                        None => arithmetic::of_choices(&emitter, instruction, floats)?,
                        found => found,
                    },
                };
                if let Some(simpler) = simpler.filter(|&it| is_defined(it)) {
                    instruction.replace_by(simpler);
                }
            }
            paths.pass(block);
        }
    }
    Ok(())
}

fn simpler(instruction: Value<'_>, floats: Floats) -> Option<Value<'_>> {
    let first = instruction.operand(0)?;
    match instruction.opcode()? {
        // Any value will do.
        Load if is_out_of_range(first) => Some(instruction.ty().zero()),
        // `fast` allows it and DXC does it, though an infinity times zero is not zero.
        FMul if instruction.is_fast() && instruction.operands().any(|it| is(it, 0)) => {
            arithmetic::value(instruction, floats).or(instruction.operands().find(|&it| is(it, 0)))
        }
        FPTrunc if first.opcode() == Some(FPExt) && float_bits(instruction.ty()) == Some(16) => {
            first.operand(0).filter(|it| it.ty() == instruction.ty())
        }
        _ if guarded_operands(instruction, floats).is_empty() => instruction.simplified(),
        _ => arithmetic::value(instruction, floats),
    }
}

fn is_out_of_range(address: Value<'_>) -> bool {
    address.as_instruction().is_some()
        && index_out_of_range(address).is_some()
        && is_transparent(address)
}

/// Shortens what a new constant leaves of `fast` arithmetic.
pub fn reassociate(shader: &Shader<'_>, dialect: Dialect) {
    for (function, floats) in functions(shader, dialect) {
        in_order(function).for_each(|instruction| reassociation::apply(instruction, floats));
    }
}

/// A division or a shift is guarded only until its second operand is known.
fn may_be_guarded(instruction: Value<'_>, floats: Floats) -> bool {
    matches!(instruction.opcode(), Some(SDiv | SRem | UDiv | URem | Shl | LShr | AShr))
        || !guarded_operands(instruction, floats).is_empty()
}

/// What LLVM leaves undefined stays for the GPU to compute.
fn is_defined(value: Value<'_>) -> bool {
    !value.is_undef() && value.without_poison() == value
}

fn is(value: Value<'_>, number: u8) -> bool {
    value.as_f64() == Some(number.into()) || value.as_u64() == Some(number.into())
}

/// A cheaper equal of a call that has only some constant operands.
fn identity<'ctx>(emitter: &Emitter<'ctx>, call: Call<'ctx>) -> Result<Option<Value<'ctx>>> {
    use Op::*;
    let sum = |opcode: Opcode, a, b| {
        let sum = emitter.binary(opcode, a, b)?;
        sum.set_fast();
        Ok(Some(sum))
    };
    let addition = if call.op() == FMad { FAdd } else { Add };
    match (call.op(), &*Vec::from_iter(call.arguments())) {
        (FMad | IMad | UMad, &[a, b, c]) if is(a, 0) || is(b, 0) => Ok(Some(c)),
        (FMad | IMad | UMad, &[one, b, c] | &[b, one, c]) if is(one, 1) => sum(addition, b, c),
        (UMax, &[zero, other] | &[other, zero]) if is(zero, 0) => Ok(Some(other)),
        (UMin, &[zero, _] | &[_, zero]) if is(zero, 0) => Ok(Some(zero)),
        (IMax | IMin | UMax | UMin, &[a, b]) if a == b => Ok(Some(a)),
        _ => Ok(None),
    }
}
