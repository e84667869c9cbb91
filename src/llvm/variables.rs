//! What debug info says of the source's variables. `variables.cpp` is its other half.

use std::ffi::c_char;
use std::ptr;

use inkwell::llvm_sys::prelude::LLVMValueRef;

use super::{Value, shim};

unsafe extern "C" {
    fn dxilopt_described_variable(
        note: LLVMValueRef,
        name: *mut *mut c_char,
        is_unsigned: *mut bool,
    ) -> LLVMValueRef;
    fn dxilopt_has_no_signed_wrap(value: LLVMValueRef) -> bool;
}

/// A variable of the source, or one scalar of it, such as `light.color.x`.
pub(crate) struct SourceVariable {
    pub name: String,
    pub is_unsigned: bool,
}

impl Value<'_> {
    /// For `llvm.dbg.value`, a value and its variable; for `llvm.dbg.declare`, a variable's memory.
    pub(crate) fn described_variable(self) -> Option<(Self, SourceVariable)> {
        let (mut name, mut is_unsigned) = (ptr::null_mut(), false);
        // SAFETY: the value is live, and the shim gives us a message whenever it returns a value.
        unsafe {
            let value = dxilopt_described_variable(self.0, &mut name, &mut is_unsigned);
            Some((
                Self::from_raw(value)?,
                SourceVariable { name: shim::take_message(name), is_unsigned },
            ))
        }
    }

    /// Whether this is arithmetic with `nsw` alone, as DXC marks that of signed integers.
    pub(crate) fn is_signed_arithmetic(self) -> bool {
        // SAFETY: the value is live.
        unsafe { dxilopt_has_no_signed_wrap(self.0) }
    }

    /// Whether this is, or tests, a load of a global by which DXC keeps a line or a branch in place,
    /// such as `dx.nothing` and `dx.break.cond`.
    pub(crate) fn is_placeholder(self) -> bool {
        use inkwell::values::InstructionOpcode::{ICmp, Load, Trunc};
        let tested = self.operand(0).filter(|_| matches!(self.opcode(), Some(ICmp | Trunc)));
        let load = tested.unwrap_or(self);
        let pointer =
            load.operand(0).filter(|_| load.opcode() == Some(Load)).map(Self::base_pointer);
        pointer.is_some_and(|it| it.as_global().is_some() && it.name_starts_with("dx."))
    }
}
