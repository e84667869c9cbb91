//! LLVM's own passes, and the edits that guarding and legalising their work needs.
//!
//! Run bare, these passes break DXIL's rules; `passes/optimizer` is the safe way to them.

mod layout;
mod prune;
mod rewrite;
mod unroll;

use inkwell::llvm_sys::prelude::LLVMModuleRef;
pub use layout::WorkingLayout;
pub use prune::{bypass, order_uses, remove_dead_branches, remove_dead_code};
pub use rewrite::*;
use unroll::{Chooser, Policy};
pub use unroll::{CountedLoop, UnrollPolicy};

use super::ModuleRef;

/// A transformation that LLVM performs. `passes.cpp` lists them in the same order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum LlvmPass {
    Sccp,
    SimplifyCfg,
    Adce,
    EarlyCse,
    Gvn,
    InstSimplify,
    Mem2Reg,
    Sroa,
    LoopUnroll,
    InstCombine,
    /// Fully unrolls the loops that a policy chooses, inner ones first.
    UnrollChosen,
    /// Deletes loops that end and have no effect.
    DeleteLoops,
    /// Splits arithmetic on vectors.
    Scalarize,
    /// Splits their loads and stores too.
    ScalarizeWithMemory,
    /// Deletes unreachable blocks, and gives every loop a single entry.
    MakeReducible,
    /// Gives every loop a preheader, one latch, and exit blocks that only it leads to.
    ShapeLoops,
}

unsafe extern "C" {
    #[allow(improper_ctypes, reason = "C++ only hands the policy back")]
    fn dxilopt_run_llvm_pass(module: LLVMModuleRef, pass: LlvmPass, chooser: Chooser<'_>);
}

impl LlvmPass {
    /// Transforms every function of a verified module. Any instruction may be erased.
    /// Only [`Self::UnrollChosen`] asks the policy.
    pub fn run(self, module: &ModuleRef<'_>, policy: UnrollPolicy) {
        // SAFETY: the module is live, and the chooser is not kept.
        unsafe { dxilopt_run_llvm_pass(module.as_mut_ptr(), self, Chooser::new(&Policy(policy))) }
    }
}
