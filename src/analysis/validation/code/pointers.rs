//! Addresses, casts and atomics.

use inkwell::values::InstructionOpcode::{self, *};

use crate::analysis::validation::rule::{Checked, require};
use crate::analysis::validation::subject::{Subject, is_struct, pointee, without_arrays};
use crate::dxil::memory::is_group_shared;
use crate::llvm::{Type, TypeKind, Value};

const GENERIC_SPACE: u32 = 4;
const NODE_RECORD_SPACE: u32 = 6;

pub fn check(
    subject: &Subject<'_, '_>,
    instruction: Value<'_>,
    opcode: InstructionOpcode,
) -> Checked {
    if !matches!(
        opcode,
        GetElementPtr | BitCast | AddrSpaceCast | AtomicCmpXchg | AtomicRMW | Phi | Select
    ) {
        return Ok(());
    }
    let Some(source) = instruction.operand(0) else { return Ok(()) };
    match opcode {
        GetElementPtr => require!(
            is_in_bounds(subject, instruction) != Some(false),
            Pointer,
            "the constant indices lead outside the variable"
        ),
        BitCast => cast(subject, source.ty(), instruction.ty())?,
        AddrSpaceCast => require!(
            [source, instruction].iter().any(|it| it.address_space() == Some(GENERIC_SPACE)),
            Pointer,
            "a pointer can only be cast to or from the generic address space"
        ),
        AtomicCmpXchg | AtomicRMW => atomic(subject, instruction, source)?,
        _ => {}
    }
    require!(
        !is_group_shared(instruction) || instruction.base_pointer().as_global().is_some(),
        GroupShared,
        "a group-shared pointer must come from one variable, by indexing and casts alone"
    );
    Ok(())
}

/// `None` if an index is variable. Offsets wrap at 32 bits.
fn is_in_bounds(subject: &Subject<'_, '_>, address: Value<'_>) -> Option<bool> {
    let index = |value: Value<'_>| value.as_u64().map(|index| index as u32);
    if !address.operands().skip(1).all(Value::is_constant) {
        return None;
    }
    let mut ty = address.indexed_type()?;
    let size = subject.size_of(ty);
    let mut offset = index(address.operand(1)?)?.wrapping_mul(size);
    for index in address.operands().skip(2).map(index) {
        let (member, step) = match ty.kind() {
            TypeKind::Array(element, _) | TypeKind::Vector(element, _) => {
                (element, index?.wrapping_mul(subject.size_of(element)))
            }
            TypeKind::Struct(fields) => {
                let (before, rest) = fields.split_at_checked(index? as usize)?;
                (
                    *rest.first()?,
                    before.iter().map(|&it| subject.size_of(it)).fold(0, u32::wrapping_add),
                )
            }
            _ => return None,
        };
        (ty, offset) = (member, offset.wrapping_add(step));
    }
    Some(offset.wrapping_add(subject.size_of(ty)) <= size)
}

fn cast(subject: &Subject<'_, '_>, mut from: Type<'_>, mut to: Type<'_>) -> Checked {
    if let Some((old, new)) = pointee(from).zip(pointee(to)) {
        // Lifetime markers take `i8*`.
        if new.integer_width() == Some(8) {
            return Ok(());
        }
        let (old_size, new_size) = (subject.size_of(old), subject.size_of(new));
        require!(
            old_size == new_size,
            Pointer,
            "a pointer to {old_size} bytes is cast to one to {new_size}"
        );
        (from, to) = (without_arrays(old), without_arrays(new));
    }
    require!(
        subject.is_library || !(is_struct(from) || is_struct(to)),
        Pointer,
        "a structure cannot be cast"
    );
    let is_narrow =
        |ty: Type<'_>| matches!(ty.kind(), TypeKind::Integer(..32) | TypeKind::Float(16));
    require!(
        !subject.has_minimum_precision || !(is_narrow(from) || is_narrow(to)),
        Type,
        "a value of minimum precision has no bits to be cast; that needs native 16-bit types"
    );
    Ok(())
}

fn atomic(subject: &Subject<'_, '_>, instruction: Value<'_>, pointer: Value<'_>) -> Checked {
    require!(
        is_group_shared(pointer) || pointer.address_space() == Some(NODE_RECORD_SPACE),
        Pointer,
        "an atomic instruction needs group-shared memory or a node's record"
    );
    let is_wide =
        instruction.operand(1).is_some_and(|value| value.ty().integer_width() == Some(64));
    require!(
        !is_wide || subject.model >= 6,
        OperationModel,
        "64-bit atomics need shader model 6.6"
    );
    let is_constant = pointer.base_pointer().as_global().is_some_and(|global| global.is_constant());
    require!(!is_constant, Pointer, "an atomic instruction writes to a constant");
    Ok(())
}
