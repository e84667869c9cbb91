//! Values that Direct3D leaves undefined.
//!
//! There, such a value is some number, and harms nothing that does not depend on it. To LLVM it
//! may be poison, which spoils even `false && x`, and a branch on it is never reached.

use inkwell::values::InstructionOpcode::*;

use crate::llvm::{TypeKind, Value};

/// Zero in place of a value that was never set.
pub fn defined(value: Value<'_>) -> Value<'_> {
    if value.is_undef() { value.ty().zero() } else { value }
}

/// DXIL has no `poison`, and `undef` only where nothing is computed from it.
pub fn define_operands(instruction: Value<'_>) {
    for (index, old) in (0..).zip(instruction.operands()).filter(|(_, it)| it.is_constant()) {
        let new = match (instruction.opcode(), index) {
            (Some(Phi | Call), _) | (Some(Store | InsertElement), 0) | (Some(ShuffleVector), 1) => {
                old
            }
            _ => defined(old),
        };
        if new.without_poison() != old {
            instruction.set_operand(index, new.without_poison());
        }
    }
}

/// Whether this points into a local variable or a table, whose contents LLVM can know.
pub fn is_transparent(address: Value<'_>) -> bool {
    let base = address.base_pointer();
    base.opcode() == Some(Alloca)
        || base.as_global().is_some_and(|it| it.is_constant() && it.get_initializer().is_some())
}

/// The positions of the indices of a `getelementptr` that may be out of range.
pub fn unbounded_indices(address: Value<'_>) -> Vec<u32> {
    let Some(mut ty) = address.indexed_type() else { return Vec::new() };
    let mut positions = Vec::from_iter((!address.has_operand_below(1, 1)).then_some(1));
    for (position, index) in (0..).zip(address.operands()).skip(2) {
        ty = match (ty.kind(), index.as_u32()) {
            (TypeKind::Struct(fields), Some(field)) => fields[field as usize],
            // An unbounded array of resources has the length 0.
            (TypeKind::Array(element, length) | TypeKind::Vector(element, length), _) => {
                if !address.has_operand_below(position, length.into()) {
                    positions.push(position);
                }
                element
            }
            _ => break,
        };
    }
    positions
}

/// The position of a constant index of a `getelementptr` that is out of range.
pub fn index_out_of_range(address: Value<'_>) -> Option<u32> {
    let is_number = |&position: &u32| address.operand(position).and_then(Value::as_u64).is_some();
    unbounded_indices(address).into_iter().find(is_number)
}
