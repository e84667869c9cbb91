//! Queries and edits that inkwell lacks. `rewrite.cpp` has those that the C API lacks too.

use std::ptr;

use inkwell::basic_block::BasicBlock;
use inkwell::builder::Builder;
use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::prelude::*;
use inkwell::values::{AsValueRef, FunctionValue, InstructionOpcode as Opcode};

use crate::llvm::{ModuleRef, Type, TypeKind, Value, instructions_in};

unsafe extern "C" {
    fn dxilopt_tame_fast_math(module: LLVMModuleRef);
    fn dxilopt_restore_fast_math(module: LLVMModuleRef);
    fn dxilopt_is_fast(value: LLVMValueRef) -> bool;
    fn dxilopt_set_fast(value: LLVMValueRef, is_fast: bool);
    fn dxilopt_drop_foreign_attachments(module: LLVMModuleRef);
    fn dxilopt_simplify(instruction: LLVMValueRef, constants_only: bool) -> LLVMValueRef;
    fn dxilopt_replace(instruction: LLVMValueRef, replacement: LLVMValueRef);
    fn dxilopt_build_copy(builder: LLVMBuilderRef, value: LLVMValueRef) -> LLVMValueRef;
    fn dxilopt_reverse_post_order(function: LLVMValueRef, blocks: *mut LLVMBasicBlockRef) -> usize;
    fn dxilopt_widen_switch(switch: LLVMValueRef, condition: LLVMValueRef);
    fn dxilopt_default_to_last_case(switch: LLVMValueRef);
    fn dxilopt_integer_constant(ty: LLVMTypeRef, value: u64) -> LLVMValueRef;
    fn dxilopt_take_promises(value: LLVMValueRef) -> Promises;
    fn dxilopt_set_promises(value: LLVMValueRef, promises: Promises);
    fn dxilopt_is_below(value: LLVMValueRef, limit: u64, user: LLVMValueRef) -> bool;
    fn dxilopt_certain_successor(value: LLVMValueRef) -> LLVMBasicBlockRef;
    fn dxilopt_without_poison(constant: LLVMValueRef) -> LLVMValueRef;
}

/// Leaves `fast` instructions only the licence to ignore the sign of zero.
///
/// In DXIL `fast` means "not `precise`". To LLVM 16 it means that an infinity or a NaN is poison,
/// which would let it delete the code that handles one.
pub fn tame_fast_math(module: &ModuleRef<'_>) {
    // SAFETY: the module is live.
    unsafe { dxilopt_tame_fast_math(module.as_mut_ptr()) }
}

/// Undoes [`tame_fast_math`], and clears the flags of instructions that have none in DXIL.
pub fn restore_fast_math(module: &ModuleRef<'_>) {
    // SAFETY: the module is live.
    unsafe { dxilopt_restore_fast_math(module.as_mut_ptr()) }
}

/// Drops the metadata of instructions, and the loop hints, that the validator does not know.
pub fn drop_foreign_attachments(module: &ModuleRef<'_>) {
    // SAFETY: the module is live.
    unsafe { dxilopt_drop_foreign_attachments(module.as_mut_ptr()) }
}

/// Every reachable instruction, each after those that it uses, phis aside. The one last yielded
/// may be erased.
pub fn in_order(function: FunctionValue<'_>) -> impl Iterator<Item = Value<'_>> {
    let blocks = reverse_post_order(function).into_iter();
    blocks.flat_map(|block| Vec::from_iter(instructions_in(block)))
}

/// The reachable blocks, each after those that dominate it.
pub fn reverse_post_order(function: FunctionValue<'_>) -> Vec<BasicBlock<'_>> {
    let mut blocks = vec![ptr::null_mut(); function.count_basic_blocks() as usize];
    if blocks.is_empty() {
        return Vec::new();
    }
    // SAFETY: the function is live and has a body, and `blocks` has room for all of it.
    unsafe {
        let count = dxilopt_reverse_post_order(function.as_value_ref(), blocks.as_mut_ptr());
        blocks[..count].iter().filter_map(|&block| BasicBlock::new(block)).collect()
    }
}

/// Inserts a copy of an instruction, or a constant expression as an instruction.
pub fn build_copy<'ctx>(builder: &Builder<'ctx>, original: Value<'ctx>) -> Value<'ctx> {
    assert!(original.opcode().is_some(), "{original} computes nothing");
    // SAFETY: the builder is live, and so is the instruction or expression.
    made(unsafe { dxilopt_build_copy(builder.as_mut_ptr(), original.0) })
}

fn made<'ctx>(raw: LLVMValueRef) -> Value<'ctx> {
    Value::from_raw(raw).expect("LLVM makes a value")
}

/// The flags `nsw`, `nuw` and `exact`. To LLVM, a result that breaks one is poison.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Promises(u8);

/// The metadata of one instruction, to be given to another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Attachment<'ctx>(Value<'ctx>);

impl<'ctx> Type<'ctx> {
    /// The zero of a type that values can have.
    pub(crate) fn zero(self) -> Value<'ctx> {
        assert!(self.is_basic(), "{self} has no zero");
        // SAFETY: the type is live and has a zero.
        made(unsafe { LLVMConstNull(self.0) })
    }

    /// The type's `undef`.
    pub(crate) fn undef(self) -> Value<'ctx> {
        // SAFETY: the type is live.
        made(unsafe { LLVMGetUndef(self.0) })
    }

    /// A constant of an integer type, truncated to fit; for a vector, in every element.
    pub(crate) fn integer(self, value: u64) -> Value<'ctx> {
        assert!(self.scalar().integer_width().is_some(), "{self} holds no integers");
        // SAFETY: the type is live and holds integers.
        made(unsafe { dxilopt_integer_constant(self.0, value) })
    }

    /// A constant of an array or vector type.
    pub(crate) fn sequence(self, elements: &[Value<'ctx>]) -> Value<'ctx> {
        let (TypeKind::Array(element, length) | TypeKind::Vector(element, length)) = self.kind()
        else {
            panic!("{self} has no elements");
        };
        let fits = |it: &Value<'ctx>| it.is_constant() && it.ty() == element;
        assert!(elements.len() == length as usize && elements.iter().all(fits));
        let mut raw = Vec::from_iter(elements.iter().map(|it| it.0));
        #[allow(deprecated, reason = "LLVM 16 has nothing newer")]
        // SAFETY: there are `length` live constants of the element's type.
        made(unsafe {
            match self.kind() {
                TypeKind::Array(..) => LLVMConstArray(element.0, raw.as_mut_ptr(), length),
                _ => LLVMConstVector(raw.as_mut_ptr(), length),
            }
        })
    }
}

impl<'ctx> Value<'ctx> {
    /// Whether this is a basic block, as among the operands of a branch.
    pub(crate) fn is_block(self) -> bool {
        // SAFETY: the value is live.
        unsafe { LLVMValueIsBasicBlock(self.0) != 0 }
    }

    /// The number of type `ty` that has the bits of an integer constant.
    pub(crate) fn reinterpreted(self, ty: Type<'ctx>) -> Self {
        let fits = matches!(ty.kind(), TypeKind::Integer(bits) | TypeKind::Float(bits)
            if self.ty().integer_width() == Some(bits));
        assert!(fits && self.is_constant(), "{self} is not the bits of a {ty}");
        // SAFETY: the value is a live constant of the type's size.
        made(unsafe { LLVMConstBitCast(self.0, ty.0) })
    }

    /// Whether a floating-point instruction is `fast`, tamed or not.
    pub(crate) fn is_fast(self) -> bool {
        // SAFETY: the value is live.
        unsafe { dxilopt_is_fast(self.0) }
    }

    /// Makes a floating-point instruction `fast`, in its tamed form. Other values stay as they are.
    pub(crate) fn set_fast(self) {
        // SAFETY: the value is live.
        unsafe { dxilopt_set_fast(self.0, true) }
    }

    /// Makes a floating-point instruction `precise`.
    pub(crate) fn clear_fast(self) {
        // SAFETY: the value is live.
        unsafe { dxilopt_set_fast(self.0, false) }
    }

    /// Clears what integer arithmetic promises, and returns it.
    pub(crate) fn take_promises(self) -> Promises {
        // SAFETY: the value is live.
        unsafe { dxilopt_take_promises(self.0) }
    }

    /// Sets those flags that the instruction can have.
    pub(crate) fn set_promises(self, promises: Promises) {
        // SAFETY: the value is live.
        unsafe { dxilopt_set_promises(self.0, promises) }
    }

    /// Whether an instruction's integer operand is below `limit` whatever the shader's inputs.
    pub(crate) fn has_operand_below(self, index: u32, limit: u64) -> bool {
        self.operand(index).is_some_and(|operand| match operand.as_u64() {
            Some(number) => number < limit,
            None if self.function().is_none() => false,
            // SAFETY: both values are live, and this one is an instruction of a function.
            None => unsafe { dxilopt_is_below(operand.0, limit, self.0) },
        })
    }

    /// Where a branch or a `switch` on a constant goes.
    pub(crate) fn certain_successor(self) -> Option<BasicBlock<'ctx>> {
        // SAFETY: the value is live, and the result is null or a live block.
        unsafe { BasicBlock::new(dxilopt_certain_successor(self.0)) }
    }

    /// The successors of a terminator that its condition does not rule out.
    pub(crate) fn possible_successors(self) -> impl Iterator<Item = BasicBlock<'ctx>> {
        let certain = self.certain_successor();
        self.successors().filter(move |&it| certain.is_none_or(|certain| certain == it))
    }

    /// This value, with `undef` for `poison` in a scalar or vector constant.
    pub(crate) fn without_poison(self) -> Self {
        // SAFETY: the value is a live constant.
        if self.is_constant() { made(unsafe { dxilopt_without_poison(self.0) }) } else { self }
    }

    /// An existing value or a constant that an instruction equals, by LLVM's rules.
    pub(crate) fn simplified(self) -> Option<Self> {
        self.function()?;
        // SAFETY: the value is a live instruction of a function.
        Self::from_raw(unsafe { dxilopt_simplify(self.0, false) })
    }

    /// The constant that an instruction with constant operands yields, by LLVM's rules.
    pub(crate) fn evaluated(self) -> Option<Self> {
        self.function()?;
        // SAFETY: the value is a live instruction of a function.
        Self::from_raw(unsafe { dxilopt_simplify(self.0, true) })
    }

    /// Erases an instruction, and gives its uses and its name to `replacement`.
    pub(crate) fn replace_by(self, replacement: Self) {
        let fits = self != replacement && self.ty() == replacement.ty();
        assert!(fits && self.function().is_some(), "{replacement} cannot replace {self}");
        // SAFETY: the value is a live instruction of a function, and the other has its type.
        unsafe { dxilopt_replace(self.0, replacement.0) }
    }

    /// Erases an instruction. What still uses it gets `undef` instead.
    pub(crate) fn erase(self) {
        if self.is_used() {
            self.replace_all_uses_with(self.ty().undef());
        }
        self.detach();
    }

    /// What is attached to an instruction under the kind that the context numbered `kind`.
    pub(crate) fn attachment(self, kind: u32) -> Option<Attachment<'ctx>> {
        Some(Attachment(made(self.as_instruction()?.get_metadata(kind)?.as_value_ref())))
    }

    /// Attaches a node to an instruction, or with `None` removes it.
    pub(crate) fn set_attachment(self, kind: u32, node: Option<Attachment<'ctx>>) {
        assert!(self.as_instruction().is_some(), "{self} is not an instruction");
        // SAFETY: the value is a live instruction, and the node is null or came from one.
        unsafe { LLVMSetMetadata(self.0, kind, node.map_or(ptr::null_mut(), |node| node.0.0)) }
    }

    /// The type that a `getelementptr` instruction or expression indexes.
    pub(crate) fn indexed_type(self) -> Option<Type<'ctx>> {
        // SAFETY: the value is a live `getelementptr`.
        (self.opcode() == Some(Opcode::GetElementPtr))
            .then(|| Type::from_raw(unsafe { LLVMGetGEPSourceElementType(self.0) }))
    }

    /// Makes a `switch` test a wider condition, against its zero-extended cases.
    pub(crate) fn widen_switch(self, condition: Self) {
        assert!(self.opcode() == Some(Opcode::Switch) && condition.as_int().is_some());
        // SAFETY: the value is a live `switch`, and the condition a live integer.
        unsafe { dxilopt_widen_switch(self.0, condition.0) }
    }

    /// Makes the last case of a `switch` its default.
    pub(crate) fn default_to_last_case(self) {
        assert!(self.opcode() == Some(Opcode::Switch));
        // SAFETY: the value is a live `switch`.
        unsafe { dxilopt_default_to_last_case(self.0) }
    }
}
