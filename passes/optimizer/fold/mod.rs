//! Evaluates what LLVM does not know, or must not see: `dx.op` calls and guarded instructions.

mod arithmetic;
mod bits;
mod evaluate;
mod paths;
mod repeats;
mod settle;
mod shortcuts;

use inkwell::basic_block::BasicBlock;
use inkwell::values::FunctionValue;
use inkwell::values::InstructionOpcode::{
    self as Opcode, AShr, Add, FAdd, FMul, FPExt, FPTrunc, LShr, Load, Phi, SDiv, SRem, Shl, Store,
    UDiv, URem,
};
use paths::Paths;
pub use settle::settle;

use super::dialect::Dialect;
use super::emit::Emitter;
use super::floats::{Floats, float_bits};
use super::guard::guarded_operands;
use super::undefined::{define_operands, index_out_of_range, is_transparent};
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
        Sweep { emitter: &emitter, precise_kind, floats }.over(
            &Loops::of(function),
            |_| true,
            |_, _| Ok(None),
        )?;
    }
    Ok(())
}

struct Sweep<'a, 'ctx> {
    emitter: &'a Emitter<'ctx>,
    precise_kind: u32,
    floats: Floats,
}

impl<'ctx> Sweep<'_, 'ctx> {
    /// Folds the chosen instructions that can be reached. `otherwise` may replace one that does not
    /// fold. Tells whether any was replaced.
    fn over(
        &self,
        loops: &Loops<'ctx>,
        is_chosen: fn(Value<'ctx>) -> bool,
        mut otherwise: impl FnMut(Value<'ctx>, BasicBlock<'ctx>) -> Result<Option<Value<'ctx>>>,
    ) -> Result<bool> {
        let (mut paths, mut has_replaced) = (Paths::default(), false);
        for &block in loops.control_flow().blocks() {
            let is_dead = loops.is_reducible() && !paths.reaches(block);
            for instruction in Vec::from_iter(instructions_in(block).take_while(|_| !is_dead)) {
                if !is_chosen(instruction) {
                    continue;
                }
                define_operands(instruction);
                let simpler = match instruction.opcode() {
                    Some(Phi) if loops.is_reducible() => {
                        paths.constant(instruction, block).or_else(|| instruction.simplified())
                    }
                    Some(Store) if instruction.operand(1).is_some_and(is_out_of_range) => {
                        instruction.erase();
                        continue;
                    }
                    _ => self.fold(instruction)?,
                };
                let simpler = match simpler.filter(|&it| is_defined(it)) {
                    None => otherwise(instruction, block)?,
                    found => found,
                };
                if let Some(simpler) = simpler {
                    instruction.replace_by(simpler);
                    has_replaced = true;
                }
            }
            paths.pass(block);
        }
        Ok(has_replaced)
    }

    fn fold(&self, instruction: Value<'ctx>) -> Result<Option<Value<'ctx>>> {
        let Self { emitter, precise_kind, floats } = *self;
        let Some(call) = Call::of(instruction) else {
            return match simpler(instruction, floats) {
                None => arithmetic::of_choices(emitter, instruction, floats),
                found => Ok(found),
            };
        };
        if instruction.attachment(precise_kind).is_some() {
            return Ok(evaluate::exact_call(call, floats));
        }
        match evaluate::call(call, floats) {
            None if floats.must_flush(instruction.ty()) => Ok(None),
            None => identity(emitter, call),
            constant => Ok(constant),
        }
    }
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
        let sum = emitter.before(call.value()).binary(opcode, a, b)?;
        sum.set_fast();
        Ok(Some(sum))
    };
    if !matches!(call.op(), FMad | IMad | UMad | IMax | IMin | UMax | UMin) {
        return Ok(None);
    }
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
