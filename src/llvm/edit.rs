//! Edits that inkwell lacks or marks `unsafe`.

use inkwell::basic_block::BasicBlock;
use inkwell::builder::{Builder, BuilderError};
use inkwell::types::ArrayType;
use inkwell::values::{AsValueRef, FunctionValue, InstructionValue, IntValue, PointerValue};

use super::shim;

/// What calling a declared function may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effects {
    /// `readnone`.
    Pure,
    /// `readonly`.
    Reads,
    /// Anything but unwinding.
    Writes,
    /// As [`Self::Writes`], and `noduplicate`.
    Barrier,
}

impl Effects {
    /// Gives a new declaration the attributes that say so.
    pub fn declare_on(self, function: FunctionValue<'_>) {
        let writes = matches!(self, Self::Writes | Self::Barrier);
        // SAFETY: the function is live.
        unsafe {
            shim::dxilopt_set_effects(
                function.as_value_ref(),
                self != Self::Pure,
                writes,
                self != Self::Barrier,
            )
        }
    }
}

/// Moves `instruction` and all after it into a new block, to which the old one then branches.
///
/// Returns `None`, and does nothing, if the instruction is not in a finished block.
pub fn split_block_before<'ctx>(
    instruction: InstructionValue<'ctx>,
    name: &str,
) -> Option<BasicBlock<'ctx>> {
    instruction.get_parent()?.get_terminator()?;
    // SAFETY: the instruction is live, in a block that has a terminator.
    unsafe {
        BasicBlock::new(shim::dxilopt_split_block(
            instruction.as_value_ref(),
            name.as_ptr(),
            name.len(),
        ))
    }
}

/// Builds a pointer to `array[index]`.
pub fn build_element_pointer<'ctx>(
    builder: &Builder<'ctx>,
    ty: ArrayType<'ctx>,
    array: PointerValue<'ctx>,
    index: IntValue<'ctx>,
    name: &str,
) -> Result<PointerValue<'ctx>, BuilderError> {
    // SAFETY: two indices always fit an array type.
    unsafe { builder.build_in_bounds_gep(ty, array, &[index.get_type().const_zero(), index], name) }
}
