//! Clean-ups that cost little, from `prune.cpp`. Like LLVM's passes, they free what they remove.

use inkwell::basic_block::BasicBlock;
use inkwell::llvm_sys::prelude::{LLVMBasicBlockRef, LLVMModuleRef, LLVMValueRef};
use inkwell::values::InstructionOpcode::Br;
use inkwell::values::{AsValueRef, FunctionValue};

use crate::llvm::{ModuleRef, Value};

unsafe extern "C" {
    fn dxilopt_remove_dead_branches(function: LLVMValueRef) -> bool;
    fn dxilopt_bypass(block: LLVMBasicBlockRef);
    fn dxilopt_remove_dead_code(function: LLVMValueRef);
    fn dxilopt_is_same_operation(left: LLVMValueRef, right: LLVMValueRef) -> bool;
    fn dxilopt_order_uses(module: LLVMModuleRef);
}

/// Folds the branches on constants in a verified function, removes the blocks that are then out of
/// reach, and joins those that follow each other. Tells whether it found any.
pub fn remove_dead_branches(function: FunctionValue<'_>) -> bool {
    let has_body = function.get_first_basic_block().is_some();
    // SAFETY: the function is live and has a body.
    has_body && unsafe { dxilopt_remove_dead_branches(function.as_value_ref()) }
}

/// Removes a block that only jumps on, unless a phi needs it to tell two ways apart.
pub fn bypass(block: BasicBlock<'_>) {
    let jump = block.get_first_instruction().map(Value::from);
    let only_jumps = jump.is_some_and(|it| it.opcode() == Some(Br) && it.operand_count() == 1);
    assert!(only_jumps && block.get_previous_basic_block().is_some());
    // SAFETY: the block is live, is not the entry, and has only an unconditional branch.
    unsafe { dxilopt_bypass(block.as_mut_ptr()) }
}

/// Removes the instructions on which no effect and no branch depends.
pub fn remove_dead_code(function: FunctionValue<'_>) {
    // SAFETY: the function is live.
    unsafe { dxilopt_remove_dead_code(function.as_value_ref()) }
}

/// Lists the users of each value in the order of the code. What LLVM's passes make depends on that
/// order, which would otherwise differ between a module and its copy.
pub fn order_uses(module: &ModuleRef<'_>) {
    // SAFETY: the module is live.
    unsafe { dxilopt_order_uses(module.as_mut_ptr()) }
}

impl Value<'_> {
    /// Whether two instructions do the same to the same operands, their metadata aside.
    pub(crate) fn is_same_operation(self, other: Self) -> bool {
        let are_instructions = self.as_instruction().and(other.as_instruction()).is_some();
        // SAFETY: both are live instructions.
        are_instructions && unsafe { dxilopt_is_same_operation(self.0, other.0) }
    }
}
