//! Erases the code that only served what has been replaced.

use inkwell::values::InstructionOpcode::*;
use rustc_hash::FxHashSet;

use super::Op;
use crate::llvm::Value;

/// Erases those of `values`, and of what they are computed from, that nothing else needs.
pub(crate) fn erase(mut values: Vec<Value<'_>>) {
    let mut dead = FxHashSet::default();
    while let Some(value) = values.pop() {
        if only_computes(value) && dead.insert(value) {
            values.extend(value.operands());
        }
    }
    let is_needed = |value: &Value<'_>| value.users().iter().any(|user| !dead.contains(user));
    let mut needed = Vec::from_iter(dead.iter().copied().filter(is_needed));
    while let Some(value) = needed.pop() {
        if dead.remove(&value) {
            needed.extend(value.operands());
        }
    }
    dead.into_iter().for_each(Value::erase);
}

fn only_computes(value: Value<'_>) -> bool {
    let Some(instruction) = value.as_instruction().filter(|_| value.function().is_some()) else {
        return false;
    };
    match instruction.get_opcode() {
        Call => makes_handle(value),
        Load => !instruction.get_volatile().unwrap_or(true),
        Alloca | AtomicCmpXchg | AtomicRMW => false,
        _ => true,
    }
}

/// Whether this is a call that makes a handle and does nothing else.
pub(crate) fn makes_handle(value: Value<'_>) -> bool {
    use Op::*;
    super::Call::of(value).is_some_and(|call| {
        matches!(
            call.op(),
            CreateHandle
                | CreateHandleForLib
                | CreateHandleFromBinding
                | CreateHandleFromHeap
                | AnnotateHandle
                | CreateNodeOutputHandle
                | IndexNodeHandle
                | AnnotateNodeHandle
                | CreateNodeInputRecordHandle
                | AnnotateNodeRecordHandle
        )
    })
}
