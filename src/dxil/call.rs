//! Calls to `dx.op` functions.

use inkwell::values::{InstructionValue, IntValue};

use super::Op;
use crate::llvm::Value;
use crate::{Error, Result};

/// A call that performs a known operation and has that operation's operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Call<'ctx> {
    instruction: InstructionValue<'ctx>,
    op: Op,
}

impl<'ctx> Call<'ctx> {
    /// Views a value as such a call.
    pub fn of(value: Value<'ctx>) -> Option<Self> {
        if !Value::from(value.callee()?).name_starts_with("dx.op.") {
            return None;
        }
        let op = Op::from_repr(value.operand(0)?.as_u32()?)?;
        // The opcode comes first and the callee last.
        let has_operands = value.operand_count() as usize == op.operand_names().len() + 2;
        has_operands.then_some(Self { instruction: value.as_instruction()?, op })
    }

    /// The operation.
    pub fn op(self) -> Op {
        self.op
    }

    /// The call's result.
    pub fn value(self) -> Value<'ctx> {
        self.instruction.into()
    }

    /// The call as inkwell sees it.
    pub fn instruction(self) -> InstructionValue<'ctx> {
        self.instruction
    }

    /// The operands that follow the opcode.
    pub fn arguments(self) -> impl Iterator<Item = Value<'ctx>> {
        self.value().operands().skip(1).take(self.op.operand_names().len())
    }

    /// The operand that [`Op`] documents as `name`.
    ///
    /// # Panics
    /// If the operation has no such operand.
    pub fn get(self, name: &str) -> Value<'ctx> {
        self.value().operand(self.index_of(name)).expect("`Call::of` counted the operands")
    }

    /// An integer operand, constant or not. Panics as [`Self::get`] does.
    pub fn int(self, name: &str) -> Result<IntValue<'ctx>> {
        self.get(name).as_int().ok_or_else(|| self.wrong(name, "an integer"))
    }

    /// An operand that DXIL requires to be a constant. Panics as [`Self::get`] does.
    pub fn constant(self, name: &str) -> Result<u32> {
        self.get(name).as_u32().ok_or_else(|| self.wrong(name, "a constant"))
    }

    /// Replaces an operand. Panics as [`Self::get`] does.
    pub fn set(self, name: &str, value: impl Into<Value<'ctx>>) {
        self.value().set_operand(self.index_of(name), value);
    }

    /// Deletes the call, whose result must be unused.
    pub fn erase(self) {
        self.instruction.erase_from_basic_block();
    }

    /// The error for an operand that is not what the operation takes.
    pub fn wrong(self, name: &str, expected: &str) -> Error {
        Error::Malformed(format!("the operand `{name}` is not {expected} in `{}`", self.value()))
    }

    fn index_of(self, name: &str) -> u32 {
        let found = (1..).zip(self.op.operand_names()).find(|(_, operand)| **operand == name);
        found.unwrap_or_else(|| panic!("{} has no operand `{name}`", self.op.name())).0
    }
}

/// A store to one component of an output, a patch constant, or a mesh's vertex or primitive.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct OutputStore<'ctx> {
    /// The call itself.
    pub call: Call<'ctx>,
    /// The id of the signature element.
    pub element: u32,
    /// The row within the element.
    pub row: IntValue<'ctx>,
    /// The column within the element.
    pub column: u32,
    /// What is stored.
    pub value: Value<'ctx>,
    /// Which vertex or primitive of a mesh.
    pub index: Option<IntValue<'ctx>>,
}

impl<'ctx> OutputStore<'ctx> {
    /// Views a call as a store; `None` if it does something else.
    pub fn of(call: Call<'ctx>) -> Result<Option<Self>> {
        if !matches!(
            call.op,
            Op::StoreOutput
                | Op::StorePatchConstant
                | Op::StoreVertexOutput
                | Op::StorePrimitiveOutput
        ) {
            return Ok(None);
        }
        // All four order their operands alike, but name them differently.
        let names = call.op.operand_names();
        Ok(Some(Self {
            call,
            element: call.constant(names[0])?,
            row: call.int(names[1])?,
            column: call.constant(names[2])?,
            value: call.get(names[3]),
            index: names.get(4).map(|name| call.int(name)).transpose()?,
        }))
    }

    /// Whether the element is among the patch constants or per-primitive outputs.
    pub fn is_patch_constant(&self) -> bool {
        matches!(self.call.op, Op::StorePatchConstant | Op::StorePrimitiveOutput)
    }
}
