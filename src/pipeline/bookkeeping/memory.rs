//! The sizes of variables, and the functions that use a global.

use inkwell::values::FunctionValue;
use rustc_hash::FxHashSet;

use super::Inventory;
use crate::dxil::Shader;
use crate::llvm::{Type, TypeKind, Value};

const GROUP_SHARED_SPACE: u32 = 3;

pub fn is_group_shared(pointer: Value<'_>) -> bool {
    pointer.address_space() == Some(GROUP_SHARED_SPACE)
}

/// Each group-shared variable, with its size in bytes.
pub fn group_shared<'ctx>(
    shader: &Shader<'ctx>,
    inventory: &Inventory<'_>,
) -> Vec<(Value<'ctx>, u32)> {
    let globals = shader.module().get_globals().map(Value::from).filter(|&g| is_group_shared(g));
    globals.filter_map(|global| Some((global, size_of(global.global_type()?, inventory)))).collect()
}

/// The bytes that a variable takes by DXC's data layout, where a vector is laid out as an array.
pub fn size_of(ty: Type<'_>, inventory: &Inventory<'_>) -> u32 {
    let least_scalar = if inventory.flags().has_minimum_precision() { 4 } else { 2 };
    size_and_alignment(ty, least_scalar).0
}

fn size_and_alignment(ty: Type<'_>, least_scalar: u32) -> (u32, u32) {
    let align = |size: u32, alignment| size.checked_next_multiple_of(alignment).unwrap_or(u32::MAX);
    match ty.kind() {
        TypeKind::Integer(bits @ 2..) | TypeKind::Float(bits) => {
            let size = (bits / 8).max(least_scalar);
            (size, size)
        }
        TypeKind::Array(element, length) | TypeKind::Vector(element, length) => {
            let (size, alignment) = size_and_alignment(element, least_scalar);
            (size.saturating_mul(length), alignment)
        }
        TypeKind::Struct(fields) => {
            let fields = fields.into_iter().map(|field| size_and_alignment(field, least_scalar));
            let (end, alignment) = fields.fold((0, 1), |(end, most), (size, alignment)| {
                (align(end, alignment).saturating_add(size), alignment.max(most))
            });
            (align(end, alignment), alignment)
        }
        _ => (4, 4),
    }
}

/// The functions whose instructions use `global`, directly or through constants, and if asked
/// the functions that call those.
pub fn using_functions(global: Value<'_>, with_callers: bool) -> FxHashSet<FunctionValue<'_>> {
    let mut functions = FxHashSet::default();
    let mut constants = FxHashSet::default();
    let mut pending = vec![global];
    while let Some(value) = pending.pop() {
        for user in value.users() {
            match user.function() {
                Some(function) if functions.insert(function) && with_callers => {
                    pending.push(function.into());
                }
                None if constants.insert(user) => pending.push(user),
                _ => {}
            }
        }
    }
    functions
}
