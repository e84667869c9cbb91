//! Arrays in memory: local, static, group-shared, or in a payload or a record.

use inkwell::values::InstructionOpcode as Opcode;

use super::checker::{Checker, UNDEFINED, verb};
use crate::Result;
use crate::dxil::{Call, Op, memory};
use crate::llvm::{TypeKind, Value};
use crate::probe::{escape, readable_name};

/// Unreachable code may derive a pointer from itself.
const MAX_STEPS: usize = 16;

pub fn check<'ctx>(checker: &mut Checker<'_, '_, 'ctx>, access: Value<'ctx>) -> Result<()> {
    let pointer = match access.opcode() {
        Some(Opcode::Load) if loads_resource(access) => None,
        Some(Opcode::Load | Opcode::AtomicRMW | Opcode::AtomicCmpXchg) => access.operand(0),
        Some(Opcode::Store) => access.operand(1),
        _ => None,
    };
    let Some(pointer) = pointer else { return Ok(()) };
    let mut faults = Vec::new();
    for (index, length) in indices(pointer) {
        let Some(index) = index.as_int() else { continue };
        faults.push(checker.check_index(UNDEFINED, index, length, || {
            format!("{} at index %d of {}", verb(access), describe(pointer.base_pointer(), length))
        })?);
    }
    checker.skip_if(checker.builder.any(faults)?)
}

/// That is how a library picks from an array of descriptors.
fn loads_resource(load: Value<'_>) -> bool {
    let makes_handle = |user| Call::of(user).is_some_and(|it| it.op() == Op::CreateHandleForLib);
    matches!(load.ty().kind(), TypeKind::Struct(_)) && load.users().into_iter().any(makes_handle)
}

/// Each index into an array on the way to `pointer`, with the array's length.
fn indices(pointer: Value<'_>) -> Vec<(Value<'_>, u32)> {
    use Opcode::{AddrSpaceCast, BitCast, GetElementPtr};
    let is_step =
        |it: &Value<'_>| matches!(it.opcode(), Some(GetElementPtr | BitCast | AddrSpaceCast));
    let steps = std::iter::successors(Some(pointer), |step| step.operand(0)).take_while(is_step);
    let mut found = Vec::new();
    for step in steps.take(MAX_STEPS) {
        let mut ty = step.indexed_type();
        for index in step.operands().skip(2) {
            ty = match ty.map(|ty| ty.kind()) {
                Some(TypeKind::Array(element, length) | TypeKind::Vector(element, length)) => {
                    found.extend((length > 0).then_some((index, length)));
                    Some(element)
                }
                Some(TypeKind::Struct(fields)) => {
                    index.as_u32().and_then(|index| fields.get(index as usize).copied())
                }
                _ => None,
            };
        }
    }
    found
}

/// DXC splits an array of structures or vectors, or flattens it, and adds to its name.
fn describe(array: Value<'_>, length: u32) -> String {
    let is_flat = array.name().contains(".1dim");
    let is_addition = |part: &&str| {
        ["v", "1dim", "hca"].contains(part)
            || part.trim_start_matches('i').bytes().all(|it| it.is_ascii_digit())
    };
    let name = readable_name(array);
    let mut parts = name.split('.');
    let first = parts.next().unwrap_or_default();
    let name = parts.rfind(|part| !is_addition(part)).unwrap_or(first);
    let kind = if memory::is_group_shared(array) { "group-shared array" } else { "array" };
    let subject = match name {
        "" | "dx" => format!("{} {kind}", if kind == "array" { "an" } else { "a" }),
        name => format!("the {kind} `{}`", escape(name)),
    };
    format!("{subject}, which has {length} {}", if is_flat { "scalars in all" } else { "elements" })
}
