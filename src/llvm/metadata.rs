//! Metadata tuples, strings and constants.

use std::marker::PhantomData;
use std::ptr;

use inkwell::context::ContextRef;
use inkwell::llvm_sys::core::{LLVMMDNodeInContext2, LLVMMDStringInContext2, LLVMValueAsMetadata};
use inkwell::llvm_sys::prelude::LLVMMetadataRef;

use super::{Value, shim};

/// A metadata tuple, string or constant. Equal contents are the same node.
///
/// Nodes are shared, so they are never edited: build a new one and store that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Metadata<'ctx>(pub(super) LLVMMetadataRef, PhantomData<&'ctx ()>);

impl<'ctx> Metadata<'ctx> {
    /// Wraps what LLVM returned for metadata that lives for `'ctx`.
    pub(super) fn from_raw(raw: LLVMMetadataRef) -> Option<Self> {
        (!raw.is_null()).then_some(Self(raw, PhantomData))
    }

    /// `!{…}`, with `null` for each `None`.
    pub fn tuple(
        context: ContextRef<'ctx>,
        operands: impl IntoIterator<Item = impl Into<Option<Self>>>,
    ) -> Self {
        let mut operands: Vec<_> = operands
            .into_iter()
            .map(|operand| operand.into().map_or(ptr::null_mut(), |node| node.0))
            .collect();
        // SAFETY: each operand is live or null, and LLVM copies the array.
        Self(
            unsafe { LLVMMDNodeInContext2(context.raw(), operands.as_mut_ptr(), operands.len()) },
            PhantomData,
        )
    }

    /// `!"text"`.
    pub fn string(context: ContextRef<'ctx>, text: &str) -> Self {
        // SAFETY: the context is live, and LLVM copies the bytes.
        Self(
            unsafe { LLVMMDStringInContext2(context.raw(), text.as_ptr().cast(), text.len()) },
            PhantomData,
        )
    }

    /// A constant, which a function or a global is too.
    pub fn constant(value: impl Into<Value<'ctx>>) -> Self {
        // SAFETY: the value is live.
        Self(unsafe { LLVMValueAsMetadata(value.into().0) }, PhantomData)
    }

    /// An `i1` constant.
    pub fn bool(context: ContextRef<'ctx>, value: bool) -> Self {
        Self::constant(context.bool_type().const_int(value.into(), false))
    }

    /// An `i8` constant.
    pub fn u8(context: ContextRef<'ctx>, value: u8) -> Self {
        Self::constant(context.i8_type().const_int(value.into(), false))
    }

    /// An `i32` constant.
    pub fn u32(context: ContextRef<'ctx>, value: u32) -> Self {
        Self::constant(context.i32_type().const_int(value.into(), false))
    }

    /// An `i64` constant.
    pub fn u64(context: ContextRef<'ctx>, value: u64) -> Self {
        Self::constant(context.i64_type().const_int(value, false))
    }

    /// A tuple's operands, with `None` for each `null`.
    pub fn as_tuple(self) -> Option<Vec<Option<Self>>> {
        // SAFETY: the node is live, and is a tuple of that length when its operands are read.
        unsafe {
            let length = u32::try_from(shim::dxilopt_tuple_length(self.0)).ok()?;
            Some(
                (0..length)
                    .map(|index| Self::from_raw(shim::dxilopt_tuple_operand(self.0, index)))
                    .collect(),
            )
        }
    }

    /// A string's text.
    pub fn as_string(self) -> Option<String> {
        let mut length = 0;
        // SAFETY: the node is live; if it is a string, it owns the `length` bytes returned.
        unsafe {
            let start = shim::dxilopt_metadata_string(self.0, &mut length);
            (!start.is_null())
                .then(|| String::from_utf8_lossy(shim::slice(start, length)).into_owned())
        }
    }

    /// The constant that this wraps.
    pub fn as_value(self) -> Option<Value<'ctx>> {
        // SAFETY: the node is live.
        Value::from_raw(unsafe { shim::dxilopt_metadata_value(self.0) })
    }

    /// The integer constant that this wraps, zero-extended.
    pub fn as_u64(self) -> Option<u64> {
        self.as_value()?.as_u64()
    }

    /// The integer constant that this wraps, zero-extended, if it fits.
    pub fn as_u32(self) -> Option<u32> {
        self.as_value()?.as_u32()
    }
}
