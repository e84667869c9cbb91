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
    warnings: &mut Vec<String>,
) -> Result<Module<'ctx>> {
    let opaque_pointers = bitcode::uses_opaque_pointers(bytes)?;
    let linked = bitcode::debug_links::add(bytes)?;
    read_prepared(context, linked.as_deref().unwrap_or(bytes), opaque_pointers, warnings)
}

/// Reads a container's `debug` module if it is the same shader as its `shipped` one, and else that.
///
/// Engines patch constants and bindings in `DXIL`, which is what runs, and leave `ILDB` as it was.
pub(crate) fn read_either<'ctx>(
    context: &'ctx Context,
    shipped: &[u8],
    debug: &[u8],
    warnings: &mut Vec<String>,
) -> Result<Module<'ctx>> {
    let expected = ffi::code_digest(&read_bitcode(&Context::create(), shipped, &mut Vec::new())?);
    let module = read_bitcode(context, debug, warnings)?;
    if ffi::code_digest(&module) == expected {
        return Ok(module);
    }
    warnings.push(
        "the embedded debug info (ILDB) does not match the shader (DXIL), which may have been \
         patched; it is ignored"
            .into(),
    );
    ffi::release_type_names(&module);
    read_bitcode(context, shipped, warnings)
}

/// Reads the module of a `STAT` part, which is known to have typed pointers and no debug info.
pub(crate) fn read_reflection<'ctx>(context: &'ctx Context, bytes: &[u8]) -> Result<Module<'ctx>> {
    read_prepared(context, bytes, false, &mut Vec::new())
}

fn read_prepared<'ctx>(
    context: &'ctx Context,
    bytes: &[u8],
    opaque_pointers: bool,
    warnings: &mut Vec<String>,
) -> Result<Module<'ctx>> {
    ffi::read(context, ffi::Input::Bitcode(bytes), opaque_pointers, warnings)
        .map_err(|error| Error::Parse(format!("cannot read the bitcode: {}", error.message)))
}

/// Parses LLVM 16's assembly.
pub(crate) fn read_assembly<'ctx>(
    context: &'ctx Context,
    text: &str,
    opaque_pointers: bool,
    warnings: &mut Vec<String>,
) -> Result<Module<'ctx>, ffi::ReadError> {
    ffi::read(context, ffi::Input::Assembly(text.as_bytes()), opaque_pointers, warnings)
}

/// Writes the module as DXIL's bitcode, which is LLVM 3.7's, and leaves it as it was.
///
/// Fails if the module has opaque pointers or anything else that 3.7 lacks.
pub fn write_dxil(module: &Module<'_>, warnings: &mut Vec<String>) -> Result<Vec<u8>> {
    if ffi::has_opaque_pointers(module) {
        return Err(bitcode::Error::OpaquePointers.into());
    }
    let ffi::Prepared { bitcode, lost_locations } = ffi::write_prepared(module);
    if lost_locations > 0 {
        warnings.push(format!(
            "ILDB: a debugger will show variables as optimised away in {lost_locations} place(s) \
             where DXIL's debug info cannot express how to compute them"
        ));
    }
    Ok(bitcode::transcode(&bitcode)?)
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
