//! What instrumenting needs and inkwell lacks. `instrument.cpp` is its other half.

use std::ffi::c_uint;
use std::mem::MaybeUninit;

use inkwell::builder::Builder;
use inkwell::llvm_sys::prelude::{LLVMBuilderRef, LLVMValueRef};
use inkwell::values::{AsValueRef, FunctionValue, InstructionValue, PointerValue};

use super::{Value, shim};

#[repr(C)]
struct RawFrame {
    file: *const u8,
    file_length: usize,
    function: *const u8,
    function_length: usize,
    line: c_uint,
    column: c_uint,
}

unsafe extern "C" {
    fn dxilopt_mark_what_is_built(builder: LLVMBuilderRef);
    fn dxilopt_is_added(value: LLVMValueRef) -> bool;
    fn dxilopt_mark(value: LLVMValueRef);
    fn dxilopt_unmark(value: LLVMValueRef);
    fn dxilopt_insertion_point(builder: LLVMBuilderRef) -> LLVMValueRef;
    fn dxilopt_move_after(instruction: LLVMValueRef, previous: LLVMValueRef);
    fn dxilopt_promote(function: LLVMValueRef, variables: *const LLVMValueRef, count: usize);
    fn dxilopt_source_frame(value: LLVMValueRef, depth: c_uint, frame: *mut RawFrame) -> bool;
}

/// A source line, with the function that holds it.
pub(crate) struct Frame {
    pub file: String,
    pub function: String,
    pub line: u32,
    pub column: u32,
}

/// Makes [`Value::is_added`] hold for all that `builder` builds from now on.
pub(crate) fn mark_what_is_built(builder: &Builder<'_>) {
    // SAFETY: the builder is live.
    unsafe { dxilopt_mark_what_is_built(builder.as_mut_ptr()) }
}

/// The instruction that `builder` builds before, unless it is at the end of a block.
pub(crate) fn insertion_point<'ctx>(builder: &Builder<'ctx>) -> Option<InstructionValue<'ctx>> {
    // SAFETY: the builder is live.
    Value::from_raw(unsafe { dxilopt_insertion_point(builder.as_mut_ptr()) })?.as_instruction()
}

/// Turns local variables of `function` into values and phis. They, their loads and their stores
/// are gone afterwards.
pub(crate) fn promote<'ctx>(function: FunctionValue<'ctx>, variables: &[PointerValue<'ctx>]) {
    let variables: Vec<_> = variables.iter().map(AsValueRef::as_value_ref).collect();
    // SAFETY: the function and the values are live, and the shim checks what each is.
    unsafe { dxilopt_promote(function.as_value_ref(), variables.as_ptr(), variables.len()) }
}

impl Value<'_> {
    /// Whether this is an instruction that a pass added to observe the shader.
    pub fn is_added(self) -> bool {
        // SAFETY: the value is live.
        unsafe { dxilopt_is_added(self.0) }
    }

    /// Makes [`Self::is_added`] hold for an instruction.
    pub(crate) fn mark(self) {
        // SAFETY: the value is live.
        unsafe { dxilopt_mark(self.0) }
    }

    /// Removes the mark behind [`Self::is_added`], which the validator would reject.
    pub(crate) fn unmark(self) {
        // SAFETY: the value is live.
        unsafe { dxilopt_unmark(self.0) }
    }

    /// Moves an instruction, which keeps its name and source location.
    pub(crate) fn move_after(self, previous: Self) {
        assert!(self != previous && self.function().is_some() && previous.function().is_some());
        // SAFETY: both are live instructions in blocks.
        unsafe { dxilopt_move_after(self.0, previous.0) }
    }

    /// An instruction's source line, and then those of the inlined calls that lead to it.
    pub(crate) fn source_frames(self) -> Vec<Frame> {
        // Damaged debug info may run in a circle.
        const MAX_DEPTH: u32 = 256;
        let frame = |depth| {
            let mut raw = MaybeUninit::uninit();
            // SAFETY: the value is live, and on success the shim fills `raw` with strings that
            // its context owns.
            unsafe {
                let raw = dxilopt_source_frame(self.0, depth, raw.as_mut_ptr())
                    .then(|| raw.assume_init())?;
                let text = |start, length| String::from_utf8_lossy(shim::slice(start, length));
                Some(Frame {
                    file: text(raw.file, raw.file_length).into_owned(),
                    function: text(raw.function, raw.function_length).into_owned(),
                    line: raw.line,
                    column: raw.column,
                })
            }
        };
        (0..MAX_DEPTH).map_while(frame).collect()
    }
}
