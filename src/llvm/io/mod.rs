//! Reading and writing modules.
//!
//! Give each module a fresh context: the readers set its pointer mode, and a context that
//! already has `%dx.types.Handle` would rename the next one.

mod ffi;

use inkwell::context::Context;
use inkwell::module::Module;

use crate::{Error, Result, bitcode};

/// Reads DXIL's bitcode, or bitcode of any LLVM up to 16, with typed or opaque pointers.
///
/// The module is not verified. LLVM's reader can crash on damaged bytes, so a process that must
/// survive them reads in a worker.
pub fn read_bitcode<'ctx>(
    context: &'ctx Context,
    bytes: &[u8],
    _warnings: &mut Vec<String>,
) -> Result<Module<'ctx>> {
    let opaque_pointers = bitcode::uses_opaque_pointers(bytes)?;
    ffi::read_bitcode(context, bytes, opaque_pointers)
        .map_err(|cause| Error::Parse(format!("cannot read the bitcode: {cause}")))
}

/// Parses LLVM 16's assembly. A syntax error starts with its line and column.
pub(crate) fn read_assembly<'ctx>(
    context: &'ctx Context,
    text: &[u8],
    opaque_pointers: bool,
) -> Result<Module<'ctx>> {
    ffi::read_assembly(context, text, opaque_pointers).map_err(Error::Parse)
}

/// Writes the module as DXIL's bitcode, which is LLVM 3.7's, and leaves it as it was.
///
/// Fails if the module has opaque pointers or anything else that 3.7 lacks.
pub fn write_dxil(module: &Module<'_>, _warnings: &mut Vec<String>) -> Result<Vec<u8>> {
    if ffi::has_opaque_pointers(module) {
        return Err(bitcode::Error::OpaquePointers.into());
    }
    Ok(bitcode::transcode(&ffi::write_prepared(module))?)
}

/// Runs LLVM's verifier on everything but debug info, where DXC breaks rules newer than itself.
pub fn verify(module: &Module<'_>) -> Result<()> {
    ffi::verify(module)
        .map_err(|report| Error::Malformed(format!("invalid module: {}", report.trim_end())))
}

/// Removes what DXC leaves out of the `DXIL` part of a debug build: locations, variables, the
/// embedded source and the debug module flags.
pub fn strip_debug_info(module: &Module<'_>) {
    ffi::strip_debug_info(module);
}
