//! A borrowed module, its named metadata, and its instructions.

use std::iter;
use std::mem::ManuallyDrop;
use std::ops::Deref;

use inkwell::llvm_sys::core::{LLVMGetFirstInstruction, LLVMGetNextInstruction};
use inkwell::module::Module;
use inkwell::values::FunctionValue;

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

    /// Removes `!name` if it is there.
    pub fn erase_named_metadata(&self, name: &str) {
        // SAFETY: the module is live, and no wrapper points at named metadata.
        unsafe { shim::dxilopt_erase_named_metadata(self.as_mut_ptr(), name.as_ptr(), name.len()) }
    }

    /// Every instruction of every function, in order. Collect them before erasing any.
    pub fn instructions(&self) -> impl Iterator<Item = Value<'ctx>> + use<'ctx> {
        self.get_functions().flat_map(instructions)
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

/// A function's instructions, in order. Collect them before erasing any.
pub fn instructions(function: FunctionValue<'_>) -> impl Iterator<Item = Value<'_>> {
    function.get_basic_block_iter().flat_map(|block| {
        // SAFETY: the block is live.
        let first = Value::from_raw(unsafe { LLVMGetFirstInstruction(block.as_mut_ptr()) });
        // SAFETY: each value here is a live instruction.
        iter::successors(first, |previous| {
            Value::from_raw(unsafe { LLVMGetNextInstruction(previous.0) })
        })
    })
}
