//! The calls into the C++ of this folder.

use std::marker::PhantomData;
use std::slice;

use inkwell::context::Context;
use inkwell::llvm_sys::prelude::{LLVMContextRef, LLVMModuleRef};
use inkwell::module::Module;

use crate::bitcode::{ANCHOR_METADATA, data_layout, debug_links};

/// Borrowed bytes; `Bytes` in `bridge.h`.
#[repr(C)]
struct Bytes<'a> {
    start: *const u8,
    length: usize,
    source: PhantomData<&'a [u8]>,
}

impl<'a> Bytes<'a> {
    fn new(bytes: &'a [u8]) -> Self {
        Self { start: bytes.as_ptr(), length: bytes.len(), source: PhantomData }
    }

    fn as_slice(&self) -> &'a [u8] {
        if self.length == 0 {
            return &[];
        }
        // SAFETY: both sides make a `Bytes` only from memory that outlives the call it goes to.
        unsafe { slice::from_raw_parts(self.start, self.length) }
    }
}

/// A vector that C++ can append to; `Sink` in `bridge.h`.
#[repr(C)]
struct Sink<'a> {
    target: &'a mut Vec<u8>,
    append: extern "C" fn(&mut Vec<u8>, Bytes<'_>),
}

impl<'a> Sink<'a> {
    fn new(target: &'a mut Vec<u8>) -> Self {
        extern "C" fn append(target: &mut Vec<u8>, bytes: Bytes<'_>) {
            target.extend_from_slice(bytes.as_slice());
        }
        Self { target, append }
    }
}

/// `ReadRequest` in `read.cpp`.
#[repr(C)]
struct ReadRequest<'a> {
    context: LLVMContextRef,
    input: Bytes<'a>,
    opaque_pointers: bool,
    patch_layout: for<'s> extern "C" fn(Bytes<'_>, &'s mut Vec<u8>) -> Bytes<'s>,
    patched_layout: &'a mut Vec<u8>,
    error: Sink<'a>,
    error_offset: &'a mut usize,
    /// One to a line.
    warnings: Sink<'a>,
}

// The vectors are opaque to C++, which only hands them back.
#[allow(improper_ctypes)]
unsafe extern "C" {
    fn dxilopt_read_bitcode(request: ReadRequest<'_>) -> LLVMModuleRef;
    fn dxilopt_read_assembly(request: ReadRequest<'_>) -> LLVMModuleRef;
    fn dxilopt_verify_code(module: LLVMModuleRef, report: Sink<'_>) -> bool;
    fn dxilopt_has_opaque_pointers(module: LLVMModuleRef) -> bool;
    fn dxilopt_write_prepared(
        module: LLVMModuleRef,
        anchor: Bytes<'_>,
        links: Bytes<'_>,
        bitcode: Sink<'_>,
    ) -> usize;
    fn dxilopt_follow_debug_links(module: LLVMModuleRef, links: Bytes<'_>);
    fn dxilopt_strip_debug_info(module: LLVMModuleRef, links: Bytes<'_>);
    fn dxilopt_code_digest(module: LLVMModuleRef) -> usize;
    fn dxilopt_release_type_names(module: LLVMModuleRef);
}

/// The two forms of a module.
#[derive(Clone, Copy)]
pub enum Input<'a> {
    Bitcode(&'a [u8]),
    Assembly(&'a [u8]),
}

/// Why LLVM could not read a module.
pub struct ReadError {
    pub message: String,
    /// The byte that a syntax error points at.
    pub offset: usize,
}

pub fn read<'ctx>(
    context: &'ctx Context,
    input: Input<'_>,
    opaque_pointers: bool,
    warnings: &mut Vec<String>,
) -> Result<Module<'ctx>, ReadError> {
    extern "C" fn patch_layout<'s>(layout: Bytes<'_>, patched: &'s mut Vec<u8>) -> Bytes<'s> {
        *patched = data_layout::for_llvm(&String::from_utf8_lossy(layout.as_slice())).into();
        Bytes::new(patched)
    }
    let (Input::Bitcode(bytes) | Input::Assembly(bytes)) = input;
    let (mut error, mut offset, mut warning_lines) = (Vec::new(), 0, Vec::new());
    let request = ReadRequest {
        context: context.raw(),
        input: Bytes::new(bytes),
        opaque_pointers,
        patch_layout,
        patched_layout: &mut Vec::new(),
        error: Sink::new(&mut error),
        error_offset: &mut offset,
        warnings: Sink::new(&mut warning_lines),
    };
    // SAFETY: the context is alive, and C++ keeps nothing of the request after it returns.
    let module = unsafe {
        match input {
            Input::Bitcode(_) => dxilopt_read_bitcode(request),
            Input::Assembly(_) => dxilopt_read_assembly(request),
        }
    };
    if module.is_null() {
        return Err(ReadError { message: String::from_utf8_lossy(&error).into_owned(), offset });
    }
    warnings.extend(String::from_utf8_lossy(&warning_lines).lines().map(str::to_owned));
    // SAFETY: the module is alive.
    unsafe { dxilopt_follow_debug_links(module, links_name()) };
    // SAFETY: the module is new, belongs to `context`, and has no other owner.
    Ok(unsafe { Module::new(module) })
}

pub fn verify(module: &Module<'_>) -> Result<(), String> {
    let mut report = Vec::new();
    // SAFETY: the module is alive and only read.
    let sound = unsafe { dxilopt_verify_code(module.as_mut_ptr(), Sink::new(&mut report)) };
    if sound { Ok(()) } else { Err(String::from_utf8_lossy(&report).into_owned()) }
}

pub fn has_opaque_pointers(module: &Module<'_>) -> bool {
    // SAFETY: the module is alive and only read.
    unsafe { dxilopt_has_opaque_pointers(module.as_mut_ptr()) }
}

/// LLVM 16's bitcode, in the shape that the transcoder needs.
pub struct Prepared {
    pub bitcode: Vec<u8>,
    /// How many locations of variables were left out because 3.7 cannot express them.
    pub lost_locations: usize,
}

pub fn write_prepared(module: &Module<'_>) -> Prepared {
    let mut bitcode = Vec::new();
    let anchor = Bytes::new(ANCHOR_METADATA.as_bytes());
    // SAFETY: the module is alive, and every value it had is back in place on return.
    let lost_locations = unsafe {
        dxilopt_write_prepared(module.as_mut_ptr(), anchor, links_name(), Sink::new(&mut bitcode))
    };
    Prepared { bitcode, lost_locations }
}

pub fn strip_debug_info(module: &Module<'_>) {
    // SAFETY: the module is alive.
    unsafe { dxilopt_strip_debug_info(module.as_mut_ptr(), links_name()) }
}

pub fn code_digest(module: &Module<'_>) -> usize {
    // SAFETY: the module is alive and only read.
    unsafe { dxilopt_code_digest(module.as_mut_ptr()) }
}

pub fn release_type_names(module: &Module<'_>) {
    // SAFETY: the module is alive.
    unsafe { dxilopt_release_type_names(module.as_mut_ptr()) }
}

fn links_name() -> Bytes<'static> {
    Bytes::new(debug_links::NAME.as_bytes())
}
