//! Any LLVM type.

use std::ffi::CStr;
use std::fmt;
use std::marker::PhantomData;
use std::mem::MaybeUninit;

use inkwell::llvm_sys::LLVMTypeKind::*;
use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::prelude::LLVMTypeRef;
use inkwell::types::{AsTypeRef, BasicType, BasicTypeEnum};

use super::shim;

/// Any LLVM type.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Type<'ctx>(pub(super) LLVMTypeRef, PhantomData<&'ctx ()>);

/// What a [`Type`] is made of.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum TypeKind<'ctx> {
    /// `void`.
    Void,
    /// An integer of this many bits.
    Integer(u32),
    /// `half`, `float` or `double`, by its bits.
    Float(u32),
    /// A pointer, with its pointee unless it is opaque.
    Pointer(Option<Type<'ctx>>),
    /// An array's element type and length.
    Array(Type<'ctx>, u32),
    /// A vector's element type and length.
    Vector(Type<'ctx>, u32),
    /// A structure's fields.
    Struct(Vec<Type<'ctx>>),
    /// `target("name", …)`.
    Target(TargetType<'ctx>),
    /// Something that shaders do not compute with.
    Other,
}

/// The parts of `target("name", types…, integers…)`.
#[derive(Clone, Debug, PartialEq)]
pub struct TargetType<'ctx> {
    /// Such as `dx.RawBuffer`.
    pub name: String,
    /// The type parameters.
    pub types: Vec<Type<'ctx>>,
    /// The integer parameters.
    pub integers: Vec<u32>,
}

impl<'ctx, T: BasicType<'ctx>> From<T> for Type<'ctx> {
    fn from(ty: T) -> Self {
        Self::from_raw(AsTypeRef::as_type_ref(&ty))
    }
}

impl<'ctx> Type<'ctx> {
    /// Wraps a type that LLVM returned and that lives for `'ctx`.
    pub(super) fn from_raw(raw: LLVMTypeRef) -> Self {
        Self(raw, PhantomData)
    }

    /// What the type is made of.
    pub fn kind(self) -> TypeKind<'ctx> {
        // SAFETY: the type is live, and each getter is called only on the kind that it takes.
        unsafe {
            let element = || Self::from_raw(LLVMGetElementType(self.0));
            match LLVMGetTypeKind(self.0) {
                LLVMVoidTypeKind => TypeKind::Void,
                LLVMIntegerTypeKind => TypeKind::Integer(LLVMGetIntTypeWidth(self.0)),
                LLVMHalfTypeKind => TypeKind::Float(16),
                LLVMFloatTypeKind => TypeKind::Float(32),
                LLVMDoubleTypeKind => TypeKind::Float(64),
                LLVMPointerTypeKind => {
                    let pointee = shim::dxilopt_pointee(self.0);
                    TypeKind::Pointer((!pointee.is_null()).then(|| Self::from_raw(pointee)))
                }
                // Its replacement is missing from LLVM 16.
                #[allow(deprecated)]
                LLVMArrayTypeKind => TypeKind::Array(element(), LLVMGetArrayLength(self.0)),
                LLVMVectorTypeKind => TypeKind::Vector(element(), LLVMGetVectorSize(self.0)),
                LLVMStructTypeKind => {
                    let fields = 0..LLVMCountStructElementTypes(self.0);
                    TypeKind::Struct(
                        fields
                            .map(|index| Self::from_raw(LLVMStructGetTypeAtIndex(self.0, index)))
                            .collect(),
                    )
                }
                _ => self.target().map_or(TypeKind::Other, TypeKind::Target),
            }
        }
    }

    fn target(self) -> Option<TargetType<'ctx>> {
        let mut parts = MaybeUninit::uninit();
        // SAFETY: on success the shim fills `parts` with arrays that the live type owns.
        unsafe {
            let parts = shim::dxilopt_target_type(self.0, parts.as_mut_ptr())
                .then(|| parts.assume_init())?;
            Some(TargetType {
                name: String::from_utf8_lossy(shim::slice(parts.name, parts.name_length))
                    .into_owned(),
                types: shim::slice(parts.types, parts.type_count)
                    .iter()
                    .copied()
                    .map(Self::from_raw)
                    .collect(),
                integers: shim::slice(parts.integers, parts.integer_count).to_vec(),
            })
        }
    }

    /// The width of an integer type.
    pub fn integer_width(self) -> Option<u32> {
        // SAFETY: the type is live, and an integer when its width is read.
        unsafe {
            (LLVMGetTypeKind(self.0) == LLVMIntegerTypeKind).then(|| LLVMGetIntTypeWidth(self.0))
        }
    }

    /// How many fields or elements a structure, array or vector has; 0 for other types.
    pub fn element_count(self) -> u64 {
        match self.kind() {
            TypeKind::Array(_, length) | TypeKind::Vector(_, length) => length.into(),
            TypeKind::Struct(fields) => fields.len() as u64,
            _ => 0,
        }
    }

    /// The element type of a vector; any other type itself.
    pub fn scalar(self) -> Self {
        // SAFETY: the type is live, and a vector when its element is read.
        unsafe {
            let is_vector = LLVMGetTypeKind(self.0) == LLVMVectorTypeKind;
            if is_vector { Self::from_raw(LLVMGetElementType(self.0)) } else { self }
        }
    }

    /// The name of a named structure.
    pub fn struct_name(self) -> Option<String> {
        // SAFETY: the type is a live structure, which owns its name if it has one.
        unsafe {
            let name = (LLVMGetTypeKind(self.0) == LLVMStructTypeKind)
                .then(|| LLVMGetStructName(self.0))?;
            (!name.is_null()).then(|| CStr::from_ptr(name).to_string_lossy().into_owned())
        }
    }

    pub(super) fn is_basic(self) -> bool {
        // SAFETY: the type is live.
        let kind = unsafe { LLVMGetTypeKind(self.0) };
        let is_number = matches!(
            kind,
            LLVMIntegerTypeKind | LLVMHalfTypeKind | LLVMFloatTypeKind | LLVMDoubleTypeKind
        );
        is_number
            || matches!(
                kind,
                LLVMPointerTypeKind | LLVMArrayTypeKind | LLVMVectorTypeKind | LLVMStructTypeKind
            )
    }

    /// This type as one that inkwell's builder takes.
    pub fn as_basic(self) -> Option<BasicTypeEnum<'ctx>> {
        // SAFETY: the type is live and of a kind that the enum covers.
        self.is_basic().then(|| unsafe { BasicTypeEnum::new(self.0) })
    }

    /// A pointer to this type, typed or opaque as its context decides.
    pub fn pointer(self, address_space: u32) -> inkwell::types::PointerType<'ctx> {
        // SAFETY: the type is live, and the result is a pointer type.
        unsafe { inkwell::types::PointerType::new(LLVMPointerType(self.0, address_space)) }
    }
}

impl fmt::Display for Type<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        // SAFETY: the type is live, and the printed string is ours to free.
        formatter.write_str(&unsafe { shim::take_message(LLVMPrintTypeToString(self.0)) })
    }
}

impl fmt::Debug for Type<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
