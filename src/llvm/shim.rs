//! Declarations of `shim.cpp` and `copy.cpp`, and conversions of what C returns.

use std::ffi::{CStr, c_char, c_int, c_uint};

use inkwell::llvm_sys::core::LLVMDisposeMessage;
use inkwell::llvm_sys::prelude::{
    LLVMBasicBlockRef, LLVMMetadataRef, LLVMModuleRef, LLVMTypeRef, LLVMValueRef,
};

#[repr(C)]
pub(super) struct RawTargetType {
    pub name: *const u8,
    pub name_length: usize,
    pub types: *const LLVMTypeRef,
    pub type_count: usize,
    pub integers: *const c_uint,
    pub integer_count: usize,
}

unsafe extern "C" {
    pub(super) fn dxilopt_erase_named_metadata(
        module: LLVMModuleRef,
        name: *const u8,
        length: usize,
    );
    pub(super) fn dxilopt_clear_named_metadata(
        module: LLVMModuleRef,
        name: *const u8,
        length: usize,
    );
    pub(super) fn dxilopt_set_named_operand(
        module: LLVMModuleRef,
        name: *const u8,
        length: usize,
        index: c_uint,
        operand: LLVMMetadataRef,
    );
    pub(super) fn dxilopt_named_operand(
        module: LLVMModuleRef,
        name: *const u8,
        length: usize,
        index: c_uint,
    ) -> LLVMMetadataRef;
    pub(super) fn dxilopt_attachment_name(
        module: LLVMModuleRef,
        kind: c_uint,
        length: *mut usize,
    ) -> *const u8;
    pub(super) fn dxilopt_involves_16_or_64_bits(value: LLVMValueRef) -> bool;
    pub(super) fn dxilopt_tuple_length(metadata: LLVMMetadataRef) -> c_int;
    pub(super) fn dxilopt_tuple_operand(tuple: LLVMMetadataRef, index: c_uint) -> LLVMMetadataRef;
    pub(super) fn dxilopt_metadata_value(metadata: LLVMMetadataRef) -> LLVMValueRef;
    pub(super) fn dxilopt_metadata_string(
        metadata: LLVMMetadataRef,
        length: *mut usize,
    ) -> *const u8;
    pub(super) fn dxilopt_pointee(ty: LLVMTypeRef) -> LLVMTypeRef;
    pub(super) fn dxilopt_target_type(ty: LLVMTypeRef, parts: *mut RawTargetType) -> bool;
    pub(super) fn dxilopt_set_effects(
        declaration: LLVMValueRef,
        reads: bool,
        writes: bool,
        duplicable: bool,
    );
    pub(super) fn dxilopt_case_value(switch: LLVMValueRef, index: c_uint) -> LLVMValueRef;
    pub(super) fn dxilopt_post_dominators(function: LLVMValueRef, parents: *mut LLVMBasicBlockRef);
    pub(super) fn dxilopt_print_values(
        module: LLVMModuleRef,
        values: *const LLVMValueRef,
        count: usize,
        texts: *mut *mut c_char,
    );
    pub(super) fn dxilopt_copy_module(module: LLVMModuleRef) -> LLVMModuleRef;
    pub(super) fn dxilopt_detach(value: LLVMValueRef) -> bool;
    pub(super) fn dxilopt_free_detached(value: LLVMValueRef) -> bool;
    pub(super) fn dxilopt_split_block(
        before: LLVMValueRef,
        name: *const u8,
        length: usize,
    ) -> LLVMBasicBlockRef;
}

/// Views an array of LLVM's, which may be null when it is empty.
///
/// # Safety
/// Unless `length` is 0, `start` points at `length` items that last for `'a`.
pub(super) unsafe fn slice<'a, T>(start: *const T, length: usize) -> &'a [T] {
    // SAFETY: the caller's promise.
    if length == 0 { &[] } else { unsafe { std::slice::from_raw_parts(start, length) } }
}

/// Copies and frees a string that LLVM allocated.
///
/// # Safety
/// `message` came from `LLVMCreateMessage` or a printing function, and is not used again.
pub(super) unsafe fn take_message(message: *mut c_char) -> String {
    // SAFETY: the caller's promise.
    unsafe {
        let text = CStr::from_ptr(message).to_string_lossy().into_owned();
        LLVMDisposeMessage(message);
        text
    }
}
