//! Lets Rust choose the loops that `passes.cpp` unrolls.

use inkwell::basic_block::BasicBlock;
use inkwell::llvm_sys::prelude::{LLVMBasicBlockRef, LLVMValueRef};

use crate::llvm::{Value, shim};

/// A loop that could be unrolled fully.
pub struct CountedLoop<'ctx> {
    /// The header comes first.
    pub blocks: Vec<BasicBlock<'ctx>>,
    /// The header's phis that have a known value in each iteration.
    pub counters: Vec<Value<'ctx>>,
    pub trip_count: u32,
    /// It is marked `[unroll]`.
    pub is_requested: bool,
    /// It is marked `[loop]`.
    pub is_forbidden: bool,
}

/// Tells whether to unroll a loop, and changes nothing.
pub type UnrollPolicy = fn(&CountedLoop<'_>) -> bool;

#[repr(C)]
struct RawLoop {
    blocks: *const LLVMBasicBlockRef,
    block_count: usize,
    counters: *const LLVMValueRef,
    counter_count: usize,
    trip_count: u32,
    is_requested: bool,
    is_forbidden: bool,
}

/// A policy as C++ calls it.
#[repr(C)]
pub(super) struct Chooser<'a> {
    choose: extern "C" fn(&Policy, &RawLoop) -> bool,
    policy: &'a Policy,
}

/// Opaque to C++.
#[repr(C)]
pub(super) struct Policy(pub UnrollPolicy);

impl<'a> Chooser<'a> {
    pub(super) fn new(policy: &'a Policy) -> Self {
        Self { choose, policy }
    }
}

extern "C" fn choose(policy: &Policy, raw: &RawLoop) -> bool {
    // SAFETY: during this call, both lists hold as many live blocks and values as they say.
    let (blocks, counters) = unsafe {
        let blocks = shim::slice(raw.blocks, raw.block_count).iter();
        let blocks = blocks.filter_map(|&block| BasicBlock::new(block)).collect();
        (blocks, shim::slice(raw.counters, raw.counter_count))
    };
    policy.0(&CountedLoop {
        blocks,
        counters: counters.iter().copied().filter_map(Value::from_raw).collect(),
        trip_count: raw.trip_count,
        is_requested: raw.is_requested,
        is_forbidden: raw.is_forbidden,
    })
}
