//! Where variables live, and how much room they take.

use super::Shader;
use crate::Result;
use crate::llvm::{Type, TypeKind, Value};

const GROUP_SHARED_SPACE: u32 = 3;
const NATIVE_LOW_PRECISION: u64 = 1 << 23;

pub fn is_group_shared(pointer: Value<'_>) -> bool {
    pointer.address_space() == Some(GROUP_SHARED_SPACE)
}

/// The bytes that a variable takes by DXC's data layout, where a vector is laid out as an array.
pub fn size_of(ty: Type<'_>, has_minimum_precision: bool) -> u32 {
    size_and_alignment(ty, if has_minimum_precision { 4 } else { 2 }).0
}

/// No number takes fewer than `least_scalar` bytes.
pub fn size_and_alignment(ty: Type<'_>, least_scalar: u32) -> (u32, u32) {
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

impl Shader<'_> {
    /// Whether `half` and `i16` mean "at least 16 bits", and so have no bits to be cast.
    pub fn has_minimum_precision(&self) -> Result<bool> {
        Ok(self.entry_points()?[0].flags() & NATIVE_LOW_PRECISION == 0)
    }
}
