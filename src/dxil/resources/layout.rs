//! How HLSL lays out the element of a buffer.
//!
//! LLVM's data layout will not do: it rounds `<3 x float>` up to 16 bytes, where HLSL has 12.

use crate::llvm::{Type, TypeKind};

/// A size and an alignment, in bytes.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub size: u32,
    pub alignment: u32,
}

impl Layout {
    /// `None` for a type that no buffer can hold, or one that is too large.
    pub fn of(ty: Type<'_>) -> Option<Self> {
        let scalar = |size| Some(Self { size, alignment: size });
        match ty.kind() {
            TypeKind::Integer(1) => scalar(4),
            TypeKind::Integer(bits @ (8 | 16 | 32 | 64)) | TypeKind::Float(bits) => {
                scalar(bits / 8)
            }
            TypeKind::Array(element, length) | TypeKind::Vector(element, length) => {
                let element = Self::of(element)?;
                Some(Self { size: element.size.checked_mul(length)?, ..element })
            }
            TypeKind::Struct(fields) => {
                Self::of_struct(&fields, ty.as_basic()?.into_struct_type().is_packed())
            }
            TypeKind::Target(target)
                if matches!(target.name.as_str(), "dx.Padding" | "dx.Layout") =>
            {
                Some(Self { size: *target.integers.first()?, alignment: 1 })
            }
            _ => None,
        }
    }

    fn of_struct(fields: &[Type<'_>], is_packed: bool) -> Option<Self> {
        let mut whole = Self { size: 0, alignment: 1 };
        for &field in fields {
            let field = Self::of(field)?;
            let alignment = if is_packed { 1 } else { field.alignment };
            whole.size = whole.size.checked_next_multiple_of(alignment)?.checked_add(field.size)?;
            whole.alignment = whole.alignment.max(alignment);
        }
        Some(Self { size: whole.size.checked_next_multiple_of(whole.alignment)?, ..whole })
    }
}
