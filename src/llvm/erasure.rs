//! Erasing in two steps, so that no [`Value`] dangles while a pass runs: a value leaves its module
//! at once, and is freed when the work on that module ends.

use std::cell::RefCell;
use std::mem;

use inkwell::llvm_sys::core::{
    LLVMGetModuleContext, LLVMGetTypeContext, LLVMIsAFunction, LLVMIsAGlobalVariable,
};
use inkwell::llvm_sys::prelude::{LLVMContextRef, LLVMValueRef};
use rustc_hash::FxHashSet;

use super::{ModuleRef, Value, shim};
use crate::{Error, Result};

thread_local! {
    /// What waits to be freed, for each open [`Erasures`]. A context never leaves its thread.
    static DETACHED: RefCell<Vec<(LLVMContextRef, FxHashSet<LLVMValueRef>)>> = RefCell::default();
}

impl Value<'_> {
    /// Erases an instruction. If it is still used when the pass ends, the pass fails.
    pub(crate) fn detach(self) {
        assert!(self.as_instruction().is_some(), "{self} is not an instruction");
        self.detach_any();
    }

    /// Erases a function or a global variable. What still uses it gets `undef` instead.
    ///
    /// # Panics
    /// If this is neither.
    pub fn erase_global(self) {
        assert!(
            self.is(LLVMIsAFunction) || self.is(LLVMIsAGlobalVariable),
            "{self} is not a global"
        );
        self.replace_all_uses_with(self.ty().undef());
        self.detach_any();
    }

    /// Outside any [`Erasures`] the value is leaked, which is safe.
    fn detach_any(self) {
        // SAFETY: the value is a live instruction, function or variable.
        let (is_new, context) =
            unsafe { (shim::dxilopt_detach(self.0), LLVMGetTypeContext(self.ty().0)) };
        DETACHED.with_borrow_mut(|open| {
            if let Some((_, values)) = open.iter_mut().rfind(|(own, _)| is_new && *own == context) {
                values.insert(self.0);
            }
        });
    }
}

impl ModuleRef<'_> {
    /// Does `work`, and then frees what it erased. No value may be kept beyond that.
    pub(crate) fn erasing<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        // SAFETY: the module is live.
        let context = unsafe { LLVMGetModuleContext(self.as_mut_ptr()) };
        DETACHED.with_borrow_mut(|open| open.push((context, FxHashSet::default())));
        let erasures = Erasures;
        let result = work()?;
        if erasures.free() {
            return Ok(result);
        }
        Err(Error::Malformed("an instruction was erased while it was still used".into()))
    }
}

/// The last entry of [`DETACHED`], which goes with it even if the work fails.
struct Erasures;

impl Erasures {
    /// Whether all that it freed was unused.
    fn free(&self) -> bool {
        let values =
            DETACHED.with_borrow_mut(|open| open.last_mut().map(|it| mem::take(&mut it.1)));
        // SAFETY: each is live and listed once, and `erasing` still borrows their module.
        let free = |value| unsafe { shim::dxilopt_free_detached(value) };
        values.into_iter().flatten().map(free).filter(|was_unused| !was_unused).count() == 0
    }
}

impl Drop for Erasures {
    fn drop(&mut self) {
        self.free();
        DETACHED.with_borrow_mut(Vec::pop);
    }
}
