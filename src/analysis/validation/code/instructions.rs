//! Which of LLVM's instructions DXIL has, and the operands that they may take.

use inkwell::values::InstructionOpcode::{self, *};

use super::pointers;
use super::types::{Types, check_width};
use crate::analysis::validation::rule::{Checked, fault, require};
use crate::analysis::validation::subject::{Subject, pointee, without_arrays};
use crate::dxil::{self, Op, Stage};
use crate::llvm::Value;

pub fn check<'ctx>(
    subject: &Subject<'_, 'ctx>,
    types: &mut Types<'ctx>,
    instruction: Value<'ctx>,
) -> Checked {
    let Some(opcode) = instruction.opcode() else { return Ok(()) };
    if opcode == Call {
        return call(subject, instruction);
    }
    exists(subject, instruction, opcode)?;
    operands(instruction, opcode)?;

    let ty = instruction.ty();
    let held = if matches!(opcode, Alloca | GetElementPtr | BitCast) { pointee(ty) } else { None };
    if let Some(bits) = held.map_or(ty, without_arrays).integer_width() {
        require!(
            bits != 8 || marks_lifetime(subject, instruction),
            Type,
            "DXIL cannot compute with `i8`"
        );
    }
    match opcode {
        Alloca | GetElementPtr => held.map_or(Ok(()), |held| types.check(held))?,
        Load => types.check(ty)?,
        Store => instruction.operand(0).map_or(Ok(()), |value| types.check(value.ty()))?,
        UDiv | SDiv => {
            let divisor = instruction.operand(1).and_then(Value::as_u64);
            require!(divisor != Some(0), OperandRange, "the divisor is zero");
        }
        ExtractValue => require!(
            instruction.operand(0).is_some_and(is_result),
            Instruction,
            "`extractvalue` only takes the result of an operation or of `cmpxchg`"
        ),
        _ => {}
    }
    pointers::check(subject, instruction, opcode)
}

/// Older compilers leave odd widths in values, and their validators only refuse them in memory.
pub fn doubt(instruction: Value<'_>) -> Checked {
    instruction.ty().integer_width().map_or(Ok(()), check_width)
}

fn exists(subject: &Subject<'_, '_>, instruction: Value<'_>, opcode: InstructionOpcode) -> Checked {
    let is_lenient = matches!(
        subject.inventory.model.stage,
        Stage::Library | Stage::Mesh | Stage::Amplification
    );
    match opcode {
        Return | Br | Switch | Phi | Select | ICmp | FCmp | ExtractValue => {}
        Add | Sub | Mul | UDiv | SDiv | URem | SRem | Shl | LShr | AShr | And | Or | Xor => {}
        FAdd | FSub | FMul | FDiv | FRem => {}
        Alloca | Load | Store | GetElementPtr | AtomicCmpXchg | AtomicRMW => {}
        Trunc | ZExt | SExt | FPToUI | FPToSI | UIToFP | SIToFP | FPTrunc | FPExt | BitCast
        | AddrSpaceCast => {}
        ExtractElement | InsertElement | ShuffleVector => require!(
            is_lenient || subject.model >= 9,
            Instruction,
            "instructions on vectors need shader model 6.9"
        ),
        Unreachable => {
            let previous =
                instruction.as_instruction().and_then(|it| it.get_previous_instruction());
            let op = previous.and_then(|it| dxil::Call::of(it.into())).map(dxil::Call::op);
            require!(
                matches!(op, Some(Op::IgnoreHit | Op::AcceptHitAndEndSearch)),
                Instruction,
                "`unreachable` only follows an operation that ends a hit; -passes=legalize replaces it"
            );
        }
        _ => {
            let name = format!("{opcode:?}").to_lowercase();
            let can_be_lowered = matches!(opcode, FNeg | Freeze);
            let advice = if can_be_lowered { "; -passes=legalize replaces it" } else { "" };
            return Err(fault!(Instruction, "DXIL has no `{name}`{advice}"));
        }
    }
    Ok(())
}

fn operands(instruction: Value<'_>, opcode: InstructionOpcode) -> Checked {
    for operand in instruction.operands() {
        require!(operand.ty().integer_width() != Some(8), Type, "DXIL cannot compute with `i8`");
        if !operand.is_constant() {
            continue;
        }
        let is_undefined = match opcode {
            _ if !operand.is_undef() => {
                operand.opcode().is_some() && operand.operands().any(Value::is_undef)
            }
            Phi => false,
            Store | InsertElement => instruction.operand(0) != Some(operand),
            ShuffleVector => instruction.operand(1) != Some(operand),
            _ => true,
        };
        require!(!is_undefined, UndefinedValue, "it computes with `undef`");
    }
    Ok(())
}

fn call(subject: &Subject<'_, '_>, instruction: Value<'_>) -> Checked {
    let Some(function) = instruction.callee() else {
        return Err(fault!(Instruction, "DXIL only calls functions by name"));
    };
    let callee = Value::from(function);
    if subject.is_library
        || callee.name_starts_with("dx.op.")
        || function.get_first_basic_block().is_some()
    {
        return Ok(());
    }
    let is_marker = callee.name_starts_with("llvm.dbg.")
        || (subject.model >= 6 && callee.name_starts_with("llvm.lifetime."));
    require!(
        is_marker || !callee.name_starts_with("llvm."),
        Instruction,
        "DXIL has no `{}`; -passes=legalize lowers LLVM's intrinsics",
        callee.name()
    );
    require!(
        is_marker,
        Function,
        "`{}` has no body, which only a library may leave to the linker",
        callee.name()
    );
    Ok(())
}

/// Whether this is the cast to `i8*` that lifetime markers take.
fn marks_lifetime(subject: &Subject<'_, '_>, instruction: Value<'_>) -> bool {
    let is_marker = |user: &Value<'_>| {
        user.callee().is_some_and(|it| Value::from(it).name_starts_with("llvm.lifetime."))
    };
    subject.model >= 6
        && instruction.opcode() == Some(BitCast)
        && instruction.users().iter().all(is_marker)
}

fn is_result(aggregate: Value<'_>) -> bool {
    aggregate.callee().is_some_and(|callee| Value::from(callee).name_starts_with("dx.op."))
        || aggregate.opcode() == Some(AtomicCmpXchg)
        || aggregate.ty().struct_name().is_some_and(|name| name.starts_with("dx.types."))
}
