//! The data layout under which LLVM's passes work.

use std::ffi::{CStr, CString};

use inkwell::llvm_sys::core::{LLVMGetDataLayoutStr, LLVMSetDataLayout};

use crate::llvm::ModuleRef;

/// A module's own layout misleads LLVM, and some have none, which means 64-bit indices.
///
/// - Only words are native, or LLVM would narrow arithmetic to types that DXIL forbids or that
///   mean "at least 16 bits".
/// - A minimum-precision number takes 16 bits. With DXC's 32, LLVM would address the elements of a
///   vector by one size and store them by the other.
/// - As in DXC, vectors of three are not padded.
const WORKING: &CStr = c"e-m:e-p:32:32-i1:32-i64:64-v48:16-v96:32-v192:32-n32";

/// Gives a module the working layout for as long as it lives.
pub struct WorkingLayout<'a, 'ctx> {
    module: &'a ModuleRef<'ctx>,
    own: CString,
}

impl<'a, 'ctx> WorkingLayout<'a, 'ctx> {
    pub fn new(module: &'a ModuleRef<'ctx>) -> Self {
        // SAFETY: the module is live, and its string is copied before it is replaced.
        unsafe {
            let own = CStr::from_ptr(LLVMGetDataLayoutStr(module.as_mut_ptr())).into();
            LLVMSetDataLayout(module.as_mut_ptr(), WORKING.as_ptr());
            Self { module, own }
        }
    }
}

impl Drop for WorkingLayout<'_, '_> {
    fn drop(&mut self) {
        // SAFETY: the module is live, and LLVM has accepted this layout before.
        unsafe { LLVMSetDataLayout(self.module.as_mut_ptr(), self.own.as_ptr()) }
    }
}
