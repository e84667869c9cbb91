//! Sizes by a module's data layout, and building `getelementptr`.

use std::marker::PhantomData;

use inkwell::builder::{Builder, BuilderError};
use inkwell::llvm_sys::core::LLVMTypeIsSized;
use inkwell::llvm_sys::target::*;
use inkwell::values::{IntValue, PointerValue};

use super::{ModuleRef, Type, TypeKind, Value};

/// The sizes by which LLVM's passes turn indices into bytes.
#[derive(Clone, Copy)]
pub struct Sizes<'ctx>(LLVMTargetDataRef, PhantomData<&'ctx ()>);

impl<'ctx> Sizes<'ctx> {
    pub fn of(module: &ModuleRef<'ctx>) -> Self {
        // SAFETY: the module is live for `'ctx`, and so is the layout that it holds.
        Self(unsafe { LLVMGetModuleDataLayout(module.as_mut_ptr()) }, PhantomData)
    }

    /// The bytes from one element of an array to the next; 0 for a type that has no size.
    pub fn stride(self, ty: Type<'ctx>) -> i64 {
        // SAFETY: the layout and the type are live, and the type has a size.
        if is_sized(ty) { unsafe { LLVMABISizeOfType(self.0, ty.0) }.cast_signed() } else { 0 }
    }

    /// The bytes that a store overwrites.
    pub fn stored(self, ty: Type<'ctx>) -> i64 {
        // SAFETY: the layout and the type are live, and the type has a size.
        if is_sized(ty) { unsafe { LLVMStoreSizeOfType(self.0, ty.0) }.cast_signed() } else { 0 }
    }

    /// The element type of an array or a vector, and the bytes from one element to the next.
    pub fn elements(self, ty: Type<'ctx>) -> Option<(Type<'ctx>, i64)> {
        match ty.kind() {
            TypeKind::Array(element, _) => Some((element, self.stride(element))),
            TypeKind::Vector(element, _) => Some((element, self.stored(element))),
            _ => None,
        }
    }

    /// Each field of a structure with its offset; none for other types.
    pub fn fields(self, ty: Type<'ctx>) -> Vec<(Type<'ctx>, i64)> {
        match ty.kind() {
            TypeKind::Struct(fields) if is_sized(ty) => {
                // SAFETY: the layout is live, and the type is a sized structure with this field.
                let offset = |index| unsafe { LLVMOffsetOfElement(self.0, ty.0, index) };
                (0..).zip(fields).map(|(index, it)| (it, offset(index).cast_signed())).collect()
            }
            _ => Vec::new(),
        }
    }
}

fn is_sized(ty: Type<'_>) -> bool {
    // SAFETY: the type is live.
    unsafe { LLVMTypeIsSized(ty.0) != 0 }
}

impl<'ctx> Type<'ctx> {
    /// What a typed pointer points at.
    pub(crate) fn pointee(self) -> Option<Self> {
        if let TypeKind::Pointer(pointee) = self.kind() { pointee } else { None }
    }

    /// The bits of an integer or floating-point type.
    pub(crate) fn number_width(self) -> Option<u32> {
        if let TypeKind::Integer(bits) | TypeKind::Float(bits) = self.kind() {
            Some(bits)
        } else {
            None
        }
    }
}

/// Builds a pointer to the member that `path` leads to, one index for each level of what `whole`
/// points at. As in DXC's code, only one with constant indices is `inbounds`.
///
/// # Panics
/// If `whole` is opaque or has no such member.
pub fn build_path_pointer<'ctx>(
    builder: &Builder<'ctx>,
    whole: PointerValue<'ctx>,
    path: &[IntValue<'ctx>],
) -> Result<PointerValue<'ctx>, BuilderError> {
    let ty = Value::from(whole).ty().pointee().filter(|&ty| {
        let member = path.iter().try_fold(ty, |ty, &index| match ty.kind() {
            TypeKind::Struct(fields) => fields.get(Value::from(index).as_u32()? as usize).copied(),
            TypeKind::Array(element, _) | TypeKind::Vector(element, _) => Some(element),
            _ => None,
        });
        member.is_some()
    });
    let ty = ty.and_then(Type::as_basic).expect("the path leads to a member");
    let first = whole.get_type().get_context().i32_type().const_zero();
    let indices = [&[first], path].concat();
    // SAFETY: the indices fit the type.
    unsafe {
        if path.iter().all(|index| index.is_const()) {
            builder.build_in_bounds_gep(ty, whole, &indices, "")
        } else {
            builder.build_gep(ty, whole, &indices, "")
        }
    }
}
