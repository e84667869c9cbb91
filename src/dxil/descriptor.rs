//! How a handle chooses its descriptor, from an array or a heap.

use inkwell::values::InstructionOpcode::{Add, GetElementPtr};
use inkwell::values::IntValue;

use super::{Builder, Call, Op, Operand, Operands, Shader};
use crate::llvm::Value;
use crate::{Error, Result};

const NON_UNIFORM: &str = "dx.nonuniform";

/// The operand by which a descriptor is chosen.
#[derive(Clone, Copy)]
pub struct DescriptorIndex<'ctx> {
    /// The call that makes the handle, or in a library the `getelementptr` before it.
    pub chooser: Value<'ctx>,
    /// Which of its operands is the index.
    pub position: u32,
    /// A library has an attachment instead.
    flag: Option<Operand<'ctx>>,
}

impl<'ctx> DescriptorIndex<'ctx> {
    /// `None` unless `handle` is a call that makes one, and has an index.
    pub fn of(handle: Value<'ctx>) -> Option<Self> {
        use Operands::*;
        match Call::of(handle)?.operands() {
            CreateHandle { index, nonUniformIndex: flag, .. }
            | CreateHandleFromBinding { index, nonUniformIndex: flag, .. }
            | CreateHandleFromHeap { index, nonUniformIndex: flag, .. } => {
                Some(Self { chooser: handle, position: index.position(), flag: Some(flag) })
            }
            CreateHandleForLib { Resource: loaded } => {
                let chooser = loaded.get().operand(0)?;
                let is_element = chooser.opcode() == Some(GetElementPtr);
                is_element.then_some(Self { chooser, position: 2, flag: None })
            }
            _ => None,
        }
    }

    /// The operand, if it has 32 bits.
    pub fn get(self) -> Option<IntValue<'ctx>> {
        self.chooser
            .operand(self.position)
            .filter(|it| it.ty().integer_width() == Some(32))?
            .as_int()
    }

    /// Whether the operand is a register's number, rather than counted from the first descriptor.
    pub fn counts_registers(self) -> bool {
        self.flag.is_some()
            && Call::of(self.chooser).is_some_and(|call| call.op() != Op::CreateHandleFromHeap)
    }

    /// Whether it has `NonUniformResourceIndex`.
    pub fn is_non_uniform(self, shader: &Shader<'ctx>) -> bool {
        match self.flag {
            Some(flag) => flag.get().as_u64() != Some(0),
            None => (self.chooser.attachments().iter())
                .any(|&(kind, _)| shader.module().attachment_name(kind) == NON_UNIFORM),
        }
    }

    /// Gives it `NonUniformResourceIndex`.
    pub fn mark_non_uniform(self, shader: &Shader<'ctx>) -> Result<()> {
        let context = shader.context();
        if let Some(flag) = self.flag {
            flag.set(context.bool_type().const_int(1, false));
        } else if let Some(element) = self.chooser.as_instruction() {
            let one = context.metadata_node(&[context.i32_type().const_int(1, false).into()]);
            let marked = element.set_metadata(one, context.get_kind_id(NON_UNIFORM));
            marked.map_err(|cause| Error::Malformed(cause.to_string()))?;
        }
        Ok(())
    }
}

impl<'ctx> Builder<'ctx> {
    /// `register` less `first`, which the compiler has usually just added.
    pub(crate) fn count_from(
        &self,
        first: u32,
        register: IntValue<'ctx>,
    ) -> Result<IntValue<'ctx>> {
        let sum = Value::from(register);
        let is_sum = sum.opcode() == Some(Add) && sum.operand(1) == Some(self.u32(first).into());
        match sum.operand(0).filter(|_| is_sum).and_then(Value::as_int) {
            Some(index) => Ok(index),
            None if first == 0 => Ok(register),
            None => Ok(self.build_int_add(register, self.u32(first.wrapping_neg()), "")?),
        }
    }
}

/// The handle beneath any annotations, of which each access may have its own.
pub fn beneath_annotations(mut handle: Value<'_>) -> Value<'_> {
    while let Some(Operands::AnnotateHandle { res, .. }) = Call::of(handle).map(Call::operands) {
        handle = res.get();
    }
    handle
}
