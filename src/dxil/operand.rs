//! One operand of a `dx.op` call.

use inkwell::values::IntValue;

use crate::llvm::Value;
use crate::{Error, Result};

/// One operand of a call, to be read or replaced.
#[derive(Clone, Copy, Debug)]
pub struct Operand<'ctx> {
    call: Value<'ctx>,
    position: u32,
    name: &'static str,
}

impl<'ctx> Operand<'ctx> {
    pub(super) fn new(call: Value<'ctx>, position: u32, name: &'static str) -> Self {
        Self { call, position, name }
    }

    /// The name in the specification.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Its index among the call's operands, where the opcode has 0.
    pub fn position(self) -> u32 {
        self.position
    }

    /// The value.
    ///
    /// # Panics
    /// If the call has been erased.
    pub fn get(self) -> Value<'ctx> {
        self.call.operand(self.position).expect("an erased call has no operands")
    }

    /// The value as an integer, constant or not.
    pub fn int(self) -> Result<IntValue<'ctx>> {
        self.get().as_int().ok_or_else(|| self.wrong("an integer"))
    }

    /// The value of an operand that DXIL requires to be a constant.
    pub fn constant(self) -> Result<u32> {
        self.get().as_u32().ok_or_else(|| self.wrong("a constant"))
    }

    /// Replaces the value.
    pub fn set(self, value: impl Into<Value<'ctx>>) {
        self.call.set_operand(self.position, value);
    }

    /// The error for a value that is not what the operation takes.
    pub fn wrong(self, expected: &str) -> Error {
        let Self { call, name, .. } = self;
        Error::Malformed(format!("the operand `{name}` is not {expected} in `{call}`"))
    }
}
