//! Any LLVM value.

use std::borrow::Cow;
use std::marker::PhantomData;
use std::{fmt, iter};

use inkwell::llvm_sys::LLVMOpcode;
use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::prelude::{LLVMUseRef, LLVMValueRef};
use inkwell::values::{
    ArrayValue, AsValueRef, BasicValueEnum, CallSiteValue, FloatValue, FunctionValue, GlobalValue,
    InstructionOpcode, InstructionValue, IntValue, PointerValue, StructValue, VectorValue,
};

use super::{Type, TypeKind, shim};
use crate::Place;

/// Any LLVM value. Every inkwell value converts into one; the `as_` methods convert back.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Value<'ctx>(pub(super) LLVMValueRef, PhantomData<&'ctx ()>);

macro_rules! from_inkwell {
    ($($source:ident),*) => {$(
        impl<'ctx> From<$source<'ctx>> for Value<'ctx> {
            fn from(value: $source<'ctx>) -> Self {
                Self(value.as_value_ref(), PhantomData)
            }
        }
    )*};
}
from_inkwell!(ArrayValue, BasicValueEnum, CallSiteValue, FloatValue, FunctionValue, GlobalValue);
from_inkwell!(InstructionValue, IntValue, PointerValue, StructValue, VectorValue);

type Cast = unsafe extern "C" fn(LLVMValueRef) -> LLVMValueRef;

impl<'ctx> Value<'ctx> {
    /// Wraps what LLVM returned for a value that lives for `'ctx`.
    pub(super) fn from_raw(raw: LLVMValueRef) -> Option<Self> {
        (!raw.is_null()).then_some(Self(raw, PhantomData))
    }

    pub(super) fn is(self, cast: Cast) -> bool {
        // SAFETY: the `LLVMIsA…` casts take any live value.
        !unsafe { cast(self.0) }.is_null()
    }

    /// The value's type.
    pub fn ty(self) -> Type<'ctx> {
        // SAFETY: every live value has a type.
        Type::from_raw(unsafe { LLVMTypeOf(self.0) })
    }

    /// The type of what a global variable or a function holds.
    pub fn global_type(self) -> Option<Type<'ctx>> {
        // SAFETY: the value is a live global.
        self.is(LLVMIsAGlobalValue)
            .then(|| Type::from_raw(unsafe { LLVMGlobalGetValueType(self.0) }))
    }

    /// A copy of the name, empty if there is none.
    pub fn name(&self) -> Cow<'_, str> {
        // Renaming the value would free borrowed bytes.
        Cow::Owned(String::from_utf8_lossy(self.name_bytes()).into_owned())
    }

    /// Whether the name starts with `prefix`; cheaper than going through [`Self::name`].
    pub fn name_starts_with(self, prefix: &str) -> bool {
        self.name_bytes().starts_with(prefix.as_bytes())
    }

    fn name_bytes(&self) -> &[u8] {
        let mut length = 0;
        // SAFETY: LLVM returns `length` bytes that the live value owns.
        unsafe { shim::slice(LLVMGetValueName2(self.0, &mut length).cast(), length) }
    }

    /// Whether it, or one of its operands, is a scalar of 16 or 64 bits.
    pub(crate) fn involves_16_or_64_bits(self) -> bool {
        // SAFETY: the value is live.
        unsafe { shim::dxilopt_involves_16_or_64_bits(self.0) }
    }

    /// Whether this is a constant, which globals and `undef` are too.
    pub fn is_constant(self) -> bool {
        self.is(LLVMIsAConstant)
    }

    /// Whether this is `undef` or `poison`.
    pub fn is_undef(self) -> bool {
        self.is(LLVMIsAUndefValue)
    }

    /// The value of an integer constant of at most 64 bits, zero-extended.
    pub fn as_u64(self) -> Option<u64> {
        let fits = self.is(LLVMIsAConstantInt) && self.ty().integer_width()? <= 64;
        // SAFETY: the value is a live integer constant that fits.
        fits.then(|| unsafe { LLVMConstIntGetZExtValue(self.0) })
    }

    /// The value of an integer constant, zero-extended, if it fits.
    pub fn as_u32(self) -> Option<u32> {
        self.as_u64()?.try_into().ok()
    }

    /// The value of a floating-point constant.
    pub fn as_f64(self) -> Option<f64> {
        // SAFETY: the value is a live floating-point constant.
        self.is(LLVMIsAConstantFP).then(|| unsafe { LLVMConstRealGetDouble(self.0, &mut 0) })
    }

    /// An element of a constant structure, array or vector.
    pub fn element(self, index: u32) -> Option<Self> {
        let is_aggregate = self.is_constant() && u64::from(index) < self.ty().element_count();
        // SAFETY: the value is a live constant aggregate that has the index.
        is_aggregate.then(|| Self::from_raw(unsafe { LLVMGetAggregateElement(self.0, index) }))?
    }

    /// The elements of a constant array or structure of integers.
    pub fn as_integers(self) -> Option<Vec<u32>> {
        let count = u32::try_from(self.ty().element_count()).ok()?;
        (0..count).map(|index| self.element(index)?.as_u32()).collect()
    }

    /// A global variable's initialiser.
    pub fn initializer(self) -> Option<Self> {
        Some(
            self.as_global()
                .filter(|_| self.global_type().is_some_and(Type::is_basic))?
                .get_initializer()?
                .into(),
        )
    }

    /// What an instruction or a constant expression does.
    pub fn opcode(self) -> Option<InstructionOpcode> {
        let opcode: LLVMOpcode = if self.is(LLVMIsAInstruction) {
            // SAFETY: the value is a live instruction.
            unsafe { LLVMGetInstructionOpcode(self.0) }
        } else if self.is(LLVMIsAConstantExpr) {
            // SAFETY: the value is a live constant expression.
            unsafe { LLVMGetConstOpcode(self.0) }
        } else {
            return None;
        };
        Some(opcode.into())
    }

    /// The function that a direct call calls.
    pub fn callee(self) -> Option<FunctionValue<'ctx>> {
        // SAFETY: the value is a live call.
        self.is(LLVMIsACallInst)
            .then(|| Self::from_raw(unsafe { LLVMGetCalledValue(self.0) }))??
            .as_function()
    }

    /// The function that holds an instruction.
    pub fn function(self) -> Option<FunctionValue<'ctx>> {
        self.as_instruction()?.get_parent()?.get_parent()
    }

    /// The file, line and column of an instruction that has debug info.
    pub fn source_location(self) -> Option<(String, u32, u32)> {
        self.as_instruction()?.get_debug_location()?;
        let mut length = 0;
        // SAFETY: the value is a live instruction, whose location owns the `length` bytes returned.
        unsafe {
            let start = LLVMGetDebugLocFilename(self.0, &mut length);
            let file = String::from_utf8_lossy(shim::slice(start.cast(), length as usize));
            Some((file.into_owned(), LLVMGetDebugLocLine(self.0), LLVMGetDebugLocColumn(self.0)))
        }
    }

    /// A function's parameter.
    pub fn parameter(self, index: u32) -> Option<Self> {
        (index < self.as_function()?.count_params())
            // SAFETY: the value is a live function that has the parameter.
            .then(|| Self::from_raw(unsafe { LLVMGetParam(self.0, index) }))?
    }

    /// How many operands there are. A call's are its arguments, then its callee.
    pub fn operand_count(self) -> u32 {
        // SAFETY: the value is a live user.
        if self.is(LLVMIsAUser) { unsafe { LLVMGetNumOperands(self.0) }.unsigned_abs() } else { 0 }
    }

    /// The operand at `index`, if there is one.
    pub fn operand(self, index: u32) -> Option<Self> {
        (index < self.operand_count())
            // SAFETY: the value is a live user that has the operand.
            .then(|| Self::from_raw(unsafe { LLVMGetOperand(self.0, index) }))?
    }

    /// All operands, in order.
    pub fn operands(self) -> impl Iterator<Item = Self> {
        // SAFETY: the value is a live user that has each of these operands.
        let operand = move |index| unsafe { LLVMGetOperand(self.0, index) };
        (0..self.operand_count()).filter_map(move |index| Self::from_raw(operand(index)))
    }

    /// Replaces an instruction's operand.
    ///
    /// # Panics
    /// If this is not an instruction with that operand.
    pub fn set_operand(self, index: u32, value: impl Into<Self>) {
        assert!(
            self.is(LLVMIsAInstruction) && index < self.operand_count(),
            "no operand {index} in {self}"
        );
        // SAFETY: the value is a live instruction that has the operand.
        unsafe { LLVMSetOperand(self.0, index, value.into().0) }
    }

    /// The instructions and constants that use this value, once for each use.
    ///
    /// Their order depends on the module's history: never let it reach the output.
    pub fn users(self) -> Vec<Self> {
        // SAFETY: the use list of a live value is walked to its null end without being edited.
        unsafe {
            let present = |link: LLVMUseRef| (!link.is_null()).then_some(link);
            iter::successors(present(LLVMGetFirstUse(self.0)), |&link| {
                present(LLVMGetNextUse(link))
            })
            .filter_map(|link| Self::from_raw(LLVMGetUser(link)))
            .collect()
        }
    }

    /// Whether anything but metadata uses this value.
    pub fn is_used(self) -> bool {
        // SAFETY: the value is live.
        !unsafe { LLVMGetFirstUse(self.0) }.is_null()
    }

    /// Makes every user use `replacement` instead.
    ///
    /// # Panics
    /// If the types differ.
    pub fn replace_all_uses_with(self, replacement: impl Into<Self>) {
        let replacement = replacement.into();
        assert!(self.ty() == replacement.ty(), "{replacement} cannot replace {self}");
        // SAFETY: both values are live and have one type.
        unsafe { LLVMReplaceAllUsesWith(self.0, replacement.0) }
    }

    /// The address space of a pointer.
    pub fn address_space(self) -> Option<u32> {
        let ty = self.ty();
        // SAFETY: the type is a live pointer type.
        matches!(ty.kind(), TypeKind::Pointer(_))
            .then(|| unsafe { LLVMGetPointerAddressSpace(ty.0) })
    }

    /// The pointer that this one is derived from by casts and indexing.
    pub fn base_pointer(self) -> Self {
        use InstructionOpcode::{AddrSpaceCast, BitCast, GetElementPtr};
        // Unreachable code may derive a pointer from itself.
        const MAX_STEPS: usize = 256;
        let source = |pointer: &Self| {
            matches!(pointer.opcode()?, AddrSpaceCast | BitCast | GetElementPtr)
                .then(|| pointer.operand(0))?
        };
        iter::successors(Some(self), source).take(MAX_STEPS).last().unwrap_or(self)
    }

    /// This value as an instruction.
    pub fn as_instruction(self) -> Option<InstructionValue<'ctx>> {
        // SAFETY: the value is a live instruction.
        self.is(LLVMIsAInstruction).then(|| unsafe { InstructionValue::new(self.0) })
    }

    /// This value as a function.
    pub fn as_function(self) -> Option<FunctionValue<'ctx>> {
        // SAFETY: the value is a live function.
        self.is(LLVMIsAFunction).then(|| unsafe { FunctionValue::new(self.0) })?
    }

    /// This value as a global variable.
    pub fn as_global(self) -> Option<GlobalValue<'ctx>> {
        // SAFETY: the value is a live global variable.
        self.is(LLVMIsAGlobalVariable).then(|| unsafe { GlobalValue::new(self.0) })
    }

    /// This value as one that inkwell's builder takes.
    pub fn as_basic(self) -> Option<BasicValueEnum<'ctx>> {
        // SAFETY: the value is live and of a type that the enum covers.
        self.ty().is_basic().then(|| unsafe { BasicValueEnum::new(self.0) })
    }

    /// This value as an integer, constant or not.
    pub fn as_int(self) -> Option<IntValue<'ctx>> {
        self.as_basic()?.try_into().ok()
    }

    /// This value as a floating-point number, constant or not.
    pub fn as_float(self) -> Option<FloatValue<'ctx>> {
        self.as_basic()?.try_into().ok()
    }
}

/// An instruction's text, function and source position. Printing it numbers its whole function.
impl From<Value<'_>> for Place {
    fn from(instruction: Value<'_>) -> Self {
        let position = instruction.source_location().filter(|&(_, line, _)| line != 0);
        Self {
            function: instruction.function().map(|function| Value::from(function).name().into()),
            instruction: Some(instruction.to_string()),
            declaration: None,
            line: position.as_ref().map(|position| position.1),
            column: position.as_ref().map(|position| position.2),
            file: position.map(|position| position.0),
        }
    }
}

/// The value as it stands in `.ll` text. Printing an instruction numbers its whole function.
impl fmt::Display for Value<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        // SAFETY: the value is live, and the printed string is ours to free.
        formatter.write_str(unsafe { shim::take_message(LLVMPrintValueToString(self.0)) }.trim())
    }
}

impl fmt::Debug for Value<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
