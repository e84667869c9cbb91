//! A borrowed module, its named metadata, and its instructions.

use std::mem::ManuallyDrop;
use std::ops::Deref;
use std::{iter, ptr};

use inkwell::basic_block::BasicBlock;
use inkwell::llvm_sys::core::{LLVMGetFirstInstruction, LLVMGetNextInstruction};
use inkwell::module::Module;
use inkwell::values::{FunctionValue, InstructionOpcode, InstructionValue};

use super::{Metadata, Value, shim};

/// A module that someone else owns. It needs one lifetime where `&Module` needs two.
#[derive(Debug)]
pub struct ModuleRef<'ctx>(ManuallyDrop<Module<'ctx>>);

impl<'ctx> ModuleRef<'ctx> {
    /// Borrows `module`.
    pub fn new(module: &'ctx Module<'_>) -> Self {
        // SAFETY: the borrow keeps the module and its context alive, and this alias never drops it.
        Self(ManuallyDrop::new(unsafe { Module::new(module.as_mut_ptr()) }))
    }

    /// The operands of `!name`; none if it is absent.
    pub fn named_metadata(&self, name: &str) -> Vec<Metadata<'ctx>> {
        (0..).map_while(|index| self.named_operand(name, index)).collect()
    }

    /// One operand of `!name`.
    pub fn named_operand(&self, name: &str, index: u32) -> Option<Metadata<'ctx>> {
        // SAFETY: the module is live, and the shim returns null past the end.
        Metadata::from_raw(unsafe {
            shim::dxilopt_named_operand(self.as_mut_ptr(), name.as_ptr(), name.len(), index)
        })
    }

    /// Replaces one operand of `!name`, or appends it if `index` is past the end.
    ///
    /// # Panics
    /// If `tuple` is not a tuple.
    pub fn set_named_operand(&self, name: &str, index: u32, tuple: Metadata<'ctx>) {
        assert!(tuple.as_tuple().is_some(), "!{name} holds only tuples");
        // SAFETY: the module is live and the operand is a live tuple.
        unsafe {
            shim::dxilopt_set_named_operand(
                self.as_mut_ptr(),
                name.as_ptr(),
                name.len(),
                index,
                tuple.0,
            )
        }
    }

    /// Replaces all operands of `!name`, which keeps its place; with none, removes it.
    pub fn set_named_metadata(&self, name: &str, tuples: &[Metadata<'ctx>]) {
        if tuples.is_empty() {
            return self.erase_named_metadata(name);
        }
        // SAFETY: the module is live.
        unsafe { shim::dxilopt_clear_named_metadata(self.as_mut_ptr(), name.as_ptr(), name.len()) }
        (0..).zip(tuples).for_each(|(index, &tuple)| self.set_named_operand(name, index, tuple));
    }

    /// Removes `!name` if it is there.
    pub fn erase_named_metadata(&self, name: &str) {
        // SAFETY: the module is live, and no wrapper points at named metadata.
        unsafe { shim::dxilopt_erase_named_metadata(self.as_mut_ptr(), name.as_ptr(), name.len()) }
    }

    /// Every instruction of every function, in order. Collect them before erasing any.
    pub fn instructions(&self) -> impl Iterator<Item = Value<'ctx>> + use<'ctx> {
        self.get_functions().flat_map(instructions)
    }

    /// Each instruction's line of text, and any other value as an operand. Unlike printing them
    /// one by one, this takes linear time.
    pub fn print_values(&self, values: impl IntoIterator<Item = Value<'ctx>>) -> Vec<String> {
        let values: Vec<_> = values.into_iter().map(|value| value.0).collect();
        let mut texts = vec![ptr::null_mut(); values.len()];
        // SAFETY: the module and values are live, and the shim gives us one message for each.
        unsafe {
            shim::dxilopt_print_values(
                self.as_mut_ptr(),
                values.as_ptr(),
                values.len(),
                texts.as_mut_ptr(),
            );
            texts.into_iter().map(|text| shim::take_message(text)).collect()
        }
    }
}

impl Clone for ModuleRef<'_> {
    fn clone(&self) -> Self {
        // SAFETY: the copy has the same lifetime and never drops the module either.
        Self(ManuallyDrop::new(unsafe { Module::new(self.as_mut_ptr()) }))
    }
}

impl<'ctx> Deref for ModuleRef<'ctx> {
    type Target = Module<'ctx>;

    fn deref(&self) -> &Module<'ctx> {
        &self.0
    }
}

/// A copy in the same context. inkwell's own `clone` verifies first, and panics on DXC's debug info.
pub(crate) fn copy_module<'ctx>(module: &Module<'ctx>) -> Module<'ctx> {
    // SAFETY: the module is live, and nothing else owns the copy.
    unsafe { Module::new(shim::dxilopt_copy_module(module.as_mut_ptr())) }
}

/// A function's instructions, in order. Collect them before erasing any.
pub fn instructions(function: FunctionValue<'_>) -> impl Iterator<Item = Value<'_>> {
    function.get_basic_block_iter().flat_map(instructions_in)
}

/// A block's instructions, in order. Collect them before erasing any.
pub fn instructions_in(block: BasicBlock<'_>) -> impl Iterator<Item = Value<'_>> {
    // SAFETY: the block is live.
    let first = Value::from_raw(unsafe { LLVMGetFirstInstruction(block.as_mut_ptr()) });
    iter::successors(first, |previous| {
        // SAFETY: each value here is a live instruction.
        Value::from_raw(unsafe { LLVMGetNextInstruction(previous.0) })
    })
}

/// A function's `ret` instructions, in order.
pub fn returns(function: FunctionValue<'_>) -> Vec<InstructionValue<'_>> {
    let terminators = function.get_basic_block_iter().filter_map(|block| block.get_terminator());
    terminators.filter(|terminator| terminator.get_opcode() == InstructionOpcode::Return).collect()
}
