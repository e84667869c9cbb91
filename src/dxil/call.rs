//! Calls to `dx.op` functions.

use inkwell::values::{InstructionValue, IntValue};

use super::{Op, Operand, Operands};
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

    /// The operands by name, to be matched on.
    pub fn operands(self) -> Operands<'ctx> {
        Operands::of(self.value(), self.op)
    }

    /// The operands that follow the opcode, for code that serves many operations alike.
    pub fn each_operand(self) -> impl Iterator<Item = Operand<'ctx>> {
        let names = (1..).zip(self.op.operand_names());
        names.map(move |(position, name)| Operand::new(self.value(), position, name))
    }

    /// Deletes the call. If its result is still used when the pass ends, the pass fails.
    pub fn erase(self) {
        self.value().detach();
    }
}

/// Operands by a name that is looked up at run time, and panics if the operation lacks it.
/// [`Call::operands`] cannot fail so.
#[doc(hidden)]
impl<'ctx> Call<'ctx> {
    pub fn get(self, name: &str) -> Value<'ctx> {
        self.named(name).get()
    }

    pub fn int(self, name: &str) -> Result<IntValue<'ctx>> {
        self.named(name).int()
    }

    pub fn constant(self, name: &str) -> Result<u32> {
        self.named(name).constant()
    }

    pub fn set(self, name: &str, value: impl Into<Value<'ctx>>) {
        self.named(name).set(value);
    }

    pub fn wrong(self, name: &str, expected: &str) -> Error {
        Error::Malformed(format!("the operand `{name}` is not {expected} in `{}`", self.value()))
    }

    fn named(self, name: &str) -> Operand<'ctx> {
        let found = self.each_operand().find(|operand| operand.name() == name);
        found.unwrap_or_else(|| panic!("{} has no operand `{name}`", self.op.name()))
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
    stored: Operand<'ctx>,
}

impl<'ctx> OutputStore<'ctx> {
    /// Views a call as a store; `None` if it does something else.
    pub fn of(call: Call<'ctx>) -> Result<Option<Self>> {
        use Operands::*;
        let (element, row, column, value, index) = match call.operands() {
            StoreOutput { outputSigId, rowIndex, colIndex, value } => {
                (outputSigId, rowIndex, colIndex, value, None)
            }
            StorePatchConstant { outputSigID, row, col, value } => {
                (outputSigID, row, col, value, None)
            }
            StoreVertexOutput { outputSigId, rowIndex, colIndex, value, vertexIndex: index }
            | StorePrimitiveOutput {
                outputSigId,
                rowIndex,
                colIndex,
                value,
                primitiveIndex: index,
            } => (outputSigId, rowIndex, colIndex, value, Some(index)),
            _ => return Ok(None),
        };
        Ok(Some(Self {
            call,
            element: element.constant()?,
            row: row.int()?,
            column: column.constant()?,
            value: value.get(),
            index: index.map(Operand::int).transpose()?,
            stored: value,
        }))
    }

    /// The operand that holds [`Self::value`].
    pub(crate) fn stored(&self) -> Operand<'ctx> {
        self.stored
    }

    /// The row, unless it is only known at run time.
    pub(crate) fn constant_row(&self) -> Option<u32> {
        Value::from(self.row).as_u32()
    }

    /// Whether the element is among the patch constants or per-primitive outputs.
    pub fn is_patch_constant(&self) -> bool {
        matches!(self.call.op, Op::StorePatchConstant | Op::StorePrimitiveOutput)
    }
}
