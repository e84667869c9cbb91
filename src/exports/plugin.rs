//! The plugin for stock `opt`. `plugin.cpp` is its other half.

use std::ffi::{c_char, c_void};
use std::io::{self, Write};
use std::mem::ManuallyDrop;
use std::slice;

use inkwell::llvm_sys::prelude::LLVMModuleRef;
use inkwell::module::Module;

use super::catch_panic;
use crate::pipeline::REGISTRY;
use crate::{Pipeline, Status};

unsafe extern "C" {
    fn dxil_opt_plugin_register(pass_builder: *mut c_void);
    fn dxil_opt_plugin_diagnose(
        module: LLVMModuleRef,
        is_error: bool,
        text: *const u8,
        length: usize,
    );
}

/// LLVM's `PassPluginLibraryInfo`.
#[repr(C)]
struct PluginInfo {
    api_version: u32,
    name: *const c_char,
    version: *const c_char,
    register: unsafe extern "C" fn(*mut c_void),
    #[cfg(feature = "llvm22")]
    before_code_generation: Option<unsafe extern "C" fn()>,
}

/// Defined here because a Rust shared library exports only Rust's symbols.
#[unsafe(export_name = "llvmGetPassPluginInfo")]
extern "C" fn plugin_info() -> PluginInfo {
    PluginInfo {
        api_version: if cfg!(feature = "llvm22") { 2 } else { 1 },
        name: c"dxil-opt".as_ptr(),
        version: concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast(),
        register: dxil_opt_plugin_register,
        #[cfg(feature = "llvm22")]
        before_code_generation: None,
    }
}

/// Whether an element of a pipeline names a pass of ours. Its options may still be wrong.
#[unsafe(no_mangle)]
unsafe extern "C" fn dxil_opt_plugin_has_pass(text: *const u8, length: usize) -> bool {
    // SAFETY: `plugin.cpp` passes a live string and its length.
    let text = String::from_utf8_lossy(unsafe { slice::from_raw_parts(text, length) });
    let name = text.split('<').next().unwrap_or_default();
    let mut names = REGISTRY.iter().flat_map(|pass| pass.info.names());
    name.starts_with("dxil-opt-")
        || names.any(|known| known.eq_ignore_ascii_case(name))
        || catch_panic(|| Pipeline::parse(&text)).is_ok()
}

/// Runs one element of a pipeline, and tells whether the module may have changed.
#[unsafe(no_mangle)]
unsafe extern "C" fn dxil_opt_plugin_run(
    text: *const u8,
    length: usize,
    raw: LLVMModuleRef,
) -> bool {
    // SAFETY: `plugin.cpp` passes a live string and its length.
    let text = String::from_utf8_lossy(unsafe { slice::from_raw_parts(text, length) });
    // SAFETY: the module is live for this call, and it stays `opt`'s since it is never dropped.
    let module = ManuallyDrop::new(unsafe { Module::new(raw) });
    let diagnose = |is_error, message: &str| {
        let message = crate::printable_lines(message);
        // SAFETY: the module and the message are live for the call.
        unsafe { dxil_opt_plugin_diagnose(raw, is_error, message.as_ptr(), message.len()) }
    };
    match catch_panic(|| Pipeline::parse(&text)?.run_on_module(&module)) {
        Ok(report) => {
            // As with LLVM's own printers, a closed stderr is no error.
            let _ = io::stderr().write_all(crate::printable_lines(&report.printed).as_bytes());
            report.warnings.iter().for_each(|warning| diagnose(false, warning));
            report.status == Status::Changed
        }
        Err(error) => {
            diagnose(true, &error.to_string());
            true
        }
    }
}
