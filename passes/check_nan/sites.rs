//! Which instructions can be the first to hold a NaN or an infinity.
//!
//! The pass adds none such, so the decoder finds the same list in a shader before and after it.

use inkwell::values::{FunctionValue, InstructionOpcode, InstructionValue};
use rustc_hash::FxHashSet;

use crate::capture::nans::{Location, Site};
use crate::dxil::{Call, Op, Shader};
use crate::llvm::{self, TypeKind, Value};
use crate::probe::readable_name;

/// Every site of the shader, in the order of their counters.
pub fn sites<'ctx>(shader: &Shader<'ctx>, foreign: &FxHashSet<Value<'ctx>>) -> Vec<Site> {
    let functions = shader.module().get_functions();
    let describe = |function| {
        let name = readable_name(Value::from(function));
        in_function(function, foreign).map(move |(instruction, operation)| {
            let location =
                Value::from(instruction).source_location().filter(|&(_, line, _)| line != 0);
            let location = location.map(|(file, line, column)| Location { file, line, column });
            Site::new(name.clone(), operation.into(), location)
        })
    };
    functions.flat_map(describe).collect()
}

/// Each site of a function, with the name of its operation. What other passes added is none.
pub fn in_function<'ctx>(
    function: FunctionValue<'ctx>,
    foreign: &FxHashSet<Value<'ctx>>,
) -> impl Iterator<Item = (InstructionValue<'ctx>, &'static str)> {
    llvm::instructions(function)
        .filter(|value| !value.is_added() && !foreign.contains(value))
        .filter_map(|value| Some((value.as_instruction()?, operation(value)?)))
}

/// What a site computes; `None` for any other instruction.
pub fn operation(value: Value<'_>) -> Option<&'static str> {
    use InstructionOpcode::{BitCast, ExtractValue, FAdd, FDiv, FMul, FPTrunc, FRem, FSub};
    use InstructionOpcode::{Load, SIToFP, Select, UIToFP};
    let TypeKind::Float(bits) = value.ty().scalar().kind() else { return None };
    let source = value.operand(0)?;
    match value.opcode()? {
        FAdd => Some("fadd"),
        FSub => Some("fsub"),
        FMul => Some("fmul"),
        FDiv => Some("fdiv"),
        FRem => Some("frem"),
        FPTrunc => Some("fptrunc"),
        BitCast => Some("bitcast"),
        // Only `half` is too small for an integer.
        SIToFP if bits == 16 => Some("sitofp"),
        UIToFP if bits == 16 => Some("uitofp"),
        // This is what the compiler leaves of a fault that it could compute.
        Select if value.operands().filter_map(Value::as_f64).any(|c| !c.is_finite()) => {
            Some("select")
        }
        // What a resource returns comes in a structure.
        ExtractValue => Call::of(source).map(|call| call.op().name()),
        // A variable holds only what was checked before it was stored; a payload comes from outside.
        Load if !is_variable(source.base_pointer()) => Some("load"),
        InstructionOpcode::Call => match Call::of(value) {
            Some(call) => can_start(call.op()).then(|| call.op().name()),
            None => value.callee()?.get_first_basic_block().is_none().then_some("call"),
        },
        _ => None,
    }
}

pub fn is_variable(pointer: Value<'_>) -> bool {
    pointer.as_global().is_some() || pointer.opcode() == Some(InstructionOpcode::Alloca)
}

/// Whether an operation can do more than pass on a NaN or an infinity, from this lane or another.
fn can_start(op: Op) -> bool {
    use Op::*;
    !matches!(
        op,
        FAbs | Saturate
            | FMax
            | FMin
            | Round_ne
            | Round_ni
            | Round_pi
            | Round_z
            | WaveReadLaneAt
            | WaveReadLaneFirst
            | QuadReadLaneAt
            | QuadOp
    )
}
