//! Which branches decide whether a block runs.

use std::{iter, ptr};

use inkwell::basic_block::BasicBlock;
use inkwell::llvm_sys::core::{
    LLVMGetIncomingBlock, LLVMGetNumSuccessors, LLVMGetSuccessor, LLVMIsATerminatorInst,
};
use inkwell::values::{AsValueRef, FunctionValue, InstructionOpcode, IntValue};
use rustc_hash::FxHashMap;

use super::{Value, shim};

impl<'ctx> Value<'ctx> {
    /// The block that holds an instruction.
    pub(crate) fn block(self) -> Option<BasicBlock<'ctx>> {
        self.as_instruction()?.get_parent()
    }

    /// The values of its condition that a branch or a `switch` lists, each with where it leads,
    /// and where all others lead.
    pub(crate) fn cases(
        self,
    ) -> (Vec<(IntValue<'ctx>, BasicBlock<'ctx>)>, Option<BasicBlock<'ctx>>) {
        let mut targets = self.successors();
        let first = targets.next();
        if self.opcode() != Some(InstructionOpcode::Switch) {
            let holds =
                self.operand(0).and_then(Value::as_int).map(|it| it.get_type().const_all_ones());
            return (Vec::from_iter(holds.zip(first)), targets.next().or(first));
        }
        // SAFETY: the value is a live `switch`, which has a case for each successor but the first.
        let key = |index| Self::from_raw(unsafe { shim::dxilopt_case_value(self.0, index) });
        let cases = targets.zip(0..).filter_map(|(to, index)| Some((key(index)?.as_int()?, to)));
        (cases.collect(), first)
    }

    /// A value of its condition that makes a branch or a `switch` go to `target`.
    pub(crate) fn key_to(self, target: BasicBlock<'ctx>) -> Option<IntValue<'ctx>> {
        let ((cases, default), ty) = (self.cases(), self.operand(0)?.as_int()?.get_type());
        let mut others = (0..=cases.len() as u64).map(|number| ty.const_int(number, false));
        let listed = cases.iter().find(|case| case.1 == target).map(|case| case.0);
        listed.or_else(|| {
            others.find(|&key| default == Some(target) && cases.iter().all(|case| case.0 != key))
        })
    }

    /// The blocks that a terminator may go to.
    pub(crate) fn successors(self) -> impl Iterator<Item = BasicBlock<'ctx>> {
        // SAFETY: the value is live, and is only asked for successors if it is a terminator.
        let count = unsafe {
            if LLVMIsATerminatorInst(self.0).is_null() { 0 } else { LLVMGetNumSuccessors(self.0) }
        };
        // SAFETY: the value is a live terminator that has the successor.
        (0..count)
            .filter_map(move |index| unsafe { BasicBlock::new(LLVMGetSuccessor(self.0, index)) })
    }

    /// The block from which a phi takes its operand at `index`.
    pub(crate) fn incoming_block(self, index: u32) -> Option<BasicBlock<'ctx>> {
        let exists = self.opcode() == Some(InstructionOpcode::Phi) && index < self.operand_count();
        // SAFETY: the value is a live phi that has the operand.
        exists.then(|| unsafe { BasicBlock::new(LLVMGetIncomingBlock(self.0, index)) })?
    }
}

/// Each block, with each terminator that directly decides whether it runs.
pub(crate) fn control_dependences(function: FunctionValue<'_>) -> Vec<(BasicBlock<'_>, Value<'_>)> {
    let blocks = function.get_basic_blocks();
    let terminators: Option<Vec<_>> = blocks.iter().map(|block| block.get_terminator()).collect();
    let Some(terminators @ [_, _, ..]) = terminators.as_deref() else { return Vec::new() };

    let mut parents = vec![ptr::null_mut(); blocks.len()];
    // SAFETY: the function is live, its blocks are finished, and `parents` has room for each.
    unsafe { shim::dxilopt_post_dominators(function.as_value_ref(), parents.as_mut_ptr()) };
    // SAFETY: each parent is null or one of the function's blocks.
    let parents = parents.into_iter().map(|parent| unsafe { BasicBlock::new(parent) });
    let parents: FxHashMap<_, _> = blocks.iter().copied().zip(parents).collect();
    let parent = |block: &BasicBlock<'_>| parents.get(block).copied().flatten();

    let mut dependences = Vec::new();
    // The cases of a switch may fall into each other, and must not each list all that follow.
    let mut last_branch = FxHashMap::default();
    for (block, &terminator) in blocks.iter().zip(terminators) {
        let (branch, join) = (Value::from(terminator), parent(block));
        for successor in branch.successors() {
            let decided = iter::successors(Some(successor), parent).take_while(|&block| {
                Some(block) != join && last_branch.insert(block, branch) != Some(branch)
            });
            dependences.extend(decided.map(|block| (block, branch)));
        }
    }
    dependences
}
