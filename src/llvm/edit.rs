//! Edits that inkwell lacks or marks `unsafe`.

use std::iter;

use inkwell::basic_block::BasicBlock;
use inkwell::builder::{Builder, BuilderError};
use inkwell::llvm_sys::core::{
    LLVMDisposeValueMetadataEntries, LLVMGlobalCopyAllMetadata, LLVMGlobalSetMetadata,
    LLVMValueMetadataEntriesGetKind, LLVMValueMetadataEntriesGetMetadata,
};
use inkwell::types::{ArrayType, BasicTypeEnum};
use inkwell::values::{
    AsValueRef, FunctionValue, GlobalValue, InstructionOpcode, InstructionValue, IntValue,
    PointerValue,
};

use super::{Type, TypeKind, Value, shim};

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

/// The first instruction after `instruction` that code can go before. It is no phi, and no local
/// variable, which splitting the block there would move.
pub(crate) fn place_after(instruction: InstructionValue<'_>) -> Option<InstructionValue<'_>> {
    use InstructionOpcode::{Alloca, Phi};
    iter::successors(instruction.get_next_instruction(), |last| last.get_next_instruction())
        .find(|next| !matches!(next.get_opcode(), Alloca | Phi))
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

/// Builds a pointer to the member of a `ty` that `path` leads to, one index for each level.
///
/// # Panics
/// If `ty` has no such member.
pub fn build_member_pointer<'ctx>(
    builder: &Builder<'ctx>,
    ty: BasicTypeEnum<'ctx>,
    whole: PointerValue<'ctx>,
    path: &[u32],
) -> Result<PointerValue<'ctx>, BuilderError> {
    let member = path.iter().try_fold(Type::from(ty), |ty, &index| match ty.kind() {
        TypeKind::Struct(fields) => fields.get(index as usize).copied(),
        TypeKind::Array(element, _) | TypeKind::Vector(element, _) => Some(element),
        _ => None,
    });
    assert!(member.is_some(), "{ty} has no member {path:?}");
    let word = whole.get_type().get_context().i32_type();
    let (ty, base, mut indices) =
        indexing_of(whole).unwrap_or((ty, whole, vec![word.const_zero()]));
    indices.extend(path.iter().map(|&index| word.const_int(index.into(), false)));
    // SAFETY: the indices fit the type.
    unsafe { builder.build_in_bounds_gep(ty, base, &indices, "") }
}

/// The type, base and indices of a `getelementptr`, constant or not, with a typed pointer. These are
/// to be continued, since the validator rejects a chain of two in group-shared memory.
fn indexing_of(
    pointer: PointerValue<'_>,
) -> Option<(BasicTypeEnum<'_>, PointerValue<'_>, Vec<IntValue<'_>>)> {
    let pointer = Value::from(pointer);
    let (opcode, mut operands) = (pointer.opcode()?, pointer.operands());
    let base = operands.next()?;
    match (opcode, base.ty().kind()) {
        (InstructionOpcode::GetElementPtr, TypeKind::Pointer(Some(ty))) => Some((
            ty.as_basic()?,
            base.as_basic()?.try_into().ok()?,
            operands.map(Value::as_int).collect::<Option<_>>()?,
        )),
        _ => None,
    }
}

/// If `member` is a typed `getelementptr`, merges it into those that index further from it.
pub fn merge_into_element_pointers(member: PointerValue<'_>) -> Result<(), BuilderError> {
    let builder = member.get_type().get_context().create_builder();
    let Some((ty, base, outer)) = indexing_of(member) else { return Ok(()) };
    for user in Value::from(member).users() {
        let goes_inwards = user.opcode() == Some(InstructionOpcode::GetElementPtr)
            && user.operand(1).and_then(Value::as_u64) == Some(0);
        let Some(old) = user.as_instruction().filter(|_| goes_inwards) else { continue };
        let inner = user.operands().skip(2).map(Value::as_int).collect::<Option<Vec<_>>>();
        let Some(indices) = inner.map(|inner| [outer.clone(), inner].concat()) else { continue };
        builder.position_before(&old);
        // SAFETY: `member`'s indices lead to its pointee, from which the user's lead on.
        let merged = unsafe { builder.build_gep(ty, base, &indices, "") }?;
        user.replace_all_uses_with(merged);
        user.detach();
    }
    Ok(())
}

/// Gives `to` the metadata attached to `from`, such as its debug info.
pub fn copy_attachments<'ctx>(from: GlobalValue<'ctx>, to: GlobalValue<'ctx>) {
    let mut count = 0;
    // SAFETY: both globals are live, and the list has `count` entries and is ours to free.
    unsafe {
        let entries = LLVMGlobalCopyAllMetadata(from.as_value_ref(), &mut count);
        for index in 0..count as u32 {
            let kind = LLVMValueMetadataEntriesGetKind(entries, index);
            let node = LLVMValueMetadataEntriesGetMetadata(entries, index);
            LLVMGlobalSetMetadata(to.as_value_ref(), kind, node);
        }
        LLVMDisposeValueMetadataEntries(entries);
    }
}
