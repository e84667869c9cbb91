//! Replaces what is loaded from constant buffers.

use std::collections::BTreeMap;

use inkwell::IntPredicate::EQ;
use inkwell::values::InstructionOpcode::{And, BitCast, FPTrunc};

use super::reads::{Read, reads};
use super::resolve::{Byte, Constants};
use crate::dxil::resources::{Resource, ResourceMap};
use crate::dxil::{Call, Op, Shader};
use crate::llvm::{Type, Value};
use crate::passes::optimizer::emit::Emitter;
use crate::{Error, Result};

/// Makes every read of the constants give them. Tells whether there was one.
pub fn replace(shader: &Shader<'_>, constants: &Constants) -> Result<bool> {
    let (map, emitter) = (ResourceMap::of(shader)?, Emitter::new(shader));
    let mut changed = false;
    for read in Vec::from_iter(reads(shader)) {
        let buffers = Vec::from_iter(map.resources_of(read.handle));
        for buffer in buffers.iter().filter(|buffer| buffer.binding.is_some()) {
            for (&(_, element), bytes) in constants.range((buffer.id, 0)..=(buffer.id, u32::MAX)) {
                for offset in read.reachable_offsets(bytes) {
                    let selector =
                        selector(read.handle, buffer, element).filter(|_| buffers.len() == 1);
                    let selector = selector.ok_or_else(|| {
                        Error::Refused(format!("cannot tell when `{}` reads {buffer}", read.value))
                    })?;
                    let constant = read.constant(&emitter, bytes, offset)?;
                    let conditions = selector
                        .into_iter()
                        .chain(read.index_for(offset).map(|it| (read.index, it)));
                    changed |= read.replace_when(&emitter, conditions, constant)?;
                }
            }
        }
    }
    Ok(changed)
}

/// For an array of buffers, the index from which a handle is made and the one that `element` has.
fn selector<'ctx>(
    handle: Value<'ctx>,
    buffer: &Resource<'ctx>,
    element: u32,
) -> Option<Option<(Value<'ctx>, u32)>> {
    let binding = buffer.binding?;
    if binding.size == 1 {
        return Some(None);
    }
    let call = Call::of(handle)?;
    match call.op() {
        Op::AnnotateHandle => selector(call.get("res"), buffer, element),
        Op::CreateHandleForLib => {
            let address = call.get("Resource").operand(0).filter(|it| it.operand_count() == 3)?;
            Some(Some((address.operand(2)?, element)))
        }
        Op::CreateHandle | Op::CreateHandleFromBinding => {
            Some(Some((call.get("index"), binding.lower_bound + element)))
        }
        _ => None,
    }
}

impl<'ctx> Read<'ctx> {
    /// The offsets at which it may meet fixed bytes.
    fn reachable_offsets(&self, bytes: &BTreeMap<u32, Byte>) -> Vec<u32> {
        let met = bytes.iter().map(|(&offset, byte)| (offset - offset % self.size, byte));
        let met =
            met.filter(|&(offset, byte)| match (self.index_for(offset), self.index.as_u32()) {
                (Some(needed), Some(index)) => index == needed,
                (needed, _) => needed.is_some() && byte.is_indexed,
            });
        let mut offsets = Vec::from_iter(met.map(|(offset, _)| offset));
        offsets.dedup();
        offsets
    }

    fn constant(
        &self,
        emitter: &Emitter<'ctx>,
        bytes: &BTreeMap<u32, Byte>,
        offset: u32,
    ) -> Result<Value<'ctx>> {
        let partly = || {
            Error::Refused(format!(
                "only some of the {} bytes that are read at offset {offset} are given",
                self.size
            ))
        };
        let mut word = 0;
        for place in (offset..offset + self.size).rev() {
            word = word << 8 | u64::from(bytes.get(&place).ok_or_else(partly)?.value);
        }
        let (context, ty) = (emitter.context(), self.value.ty());
        if ty.integer_width().is_some() {
            return Ok(ty.integer(word));
        }
        let (integer, float) = match self.size {
            2 => (context.i16_type(), context.f16_type()),
            8 => (context.i64_type(), context.f64_type()),
            _ => (context.i32_type(), context.f32_type()),
        };
        let stored = emitter.before(self.value).cast(
            BitCast,
            Type::from(integer).integer(word),
            float.into(),
        )?;
        // A minimum-precision number is stored as a float.
        emitter.cast(FPTrunc, stored, ty)
    }

    /// Gives `constant` whenever each index has its number. Tells whether that can be.
    fn replace_when(
        &self,
        emitter: &Emitter<'ctx>,
        conditions: impl Iterator<Item = (Value<'ctx>, u32)>,
        constant: Value<'ctx>,
    ) -> Result<bool> {
        emitter.after(self.value);
        let mut holds = Value::from(emitter.bool(true));
        for (index, number) in conditions {
            let is_met = emitter.compare(EQ, index, index.ty().integer(number.into()))?;
            holds = emitter.binary(And, is_met, holds)?;
        }
        if holds.as_u64() == Some(0) {
            return Ok(false);
        }
        let choice = emitter.select(holds, constant, self.value)?;
        self.value.replace_all_uses_with(choice);
        choice.set_operand(2, self.value);
        Ok(true)
    }
}
