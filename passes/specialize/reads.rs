//! Finds the numbers that a shader reads from constant buffers.

use inkwell::values::InstructionOpcode::{BitCast, ExtractValue, Phi, Select};
use rustc_hash::FxHashSet;

use crate::dxil::resources::REGISTER_BYTES;
use crate::dxil::{Call, ComponentType, Operand, Operands, Shader};
use crate::llvm::{Type, TypeKind, Value};

/// One number that is read from a constant buffer, at the byte `index * scale + start`.
pub struct Read<'ctx> {
    pub value: Value<'ctx>,
    /// Operands, not values, since these may be reads that get replaced.
    handle: Operand<'ctx>,
    index: Operand<'ctx>,
    pub scale: u32,
    pub start: u32,
    /// The bytes that the number is stored in.
    pub size: u32,
}

pub fn reads<'ctx>(shader: &Shader<'ctx>) -> impl Iterator<Item = Read<'ctx>> + use<'ctx> {
    let reads = shader.module().instructions().filter_map(|value| {
        let Some(extraction) = value.as_instruction().filter(|it| it.get_opcode() == ExtractValue)
        else {
            let Operands::CBufferLoad { handle, byteOffset: index, .. } =
                Call::of(value)?.operands()
            else {
                return None;
            };
            return Some(Read {
                value,
                handle,
                index,
                scale: 1,
                start: 0,
                size: bits(value.ty())? / 8,
            });
        };
        let row = value.operand(0)?;
        let Operands::CBufferLoadLegacy { handle, regIndex: index, .. } = Call::of(row)?.operands()
        else {
            return None;
        };
        let size = REGISTER_BYTES.checked_div(row.ty().element_count().try_into().ok()?)?;
        let start = extraction.get_indices().first()? * size;
        Some(Read { value, handle, index, scale: REGISTER_BYTES, start, size })
    });
    reads.filter(|read| matches!(read.size, 2 | 4 | 8))
}

fn bits(ty: Type<'_>) -> Option<u32> {
    if let TypeKind::Integer(bits) | TypeKind::Float(bits) = ty.kind() { Some(bits) } else { None }
}

fn is_float(value: Value<'_>) -> bool {
    matches!(value.ty().kind(), TypeKind::Float(_))
}

/// Whether it is a float or is cast to one: some compilers load only integers.
pub fn is_used_as_float(value: Value<'_>) -> bool {
    let (mut pending, mut seen) = (vec![value], FxHashSet::default());
    while let Some(value) = pending.pop() {
        if is_float(value) {
            return true;
        }
        let keeps_bits = |it: &Value<'_>| matches!(it.opcode(), Some(BitCast | Phi | Select));
        pending.extend(value.users().into_iter().filter(keeps_bits).filter(|&it| seen.insert(it)));
    }
    false
}

impl<'ctx> Read<'ctx> {
    pub fn handle(&self) -> Value<'ctx> {
        self.handle.get()
    }

    pub fn index(&self) -> Value<'ctx> {
        self.index.get()
    }

    /// The index at which it would read from `offset`.
    pub fn index_for(&self, offset: u32) -> Option<u32> {
        (offset % self.scale == self.start).then_some(offset / self.scale)
    }

    pub fn is_float(&self) -> bool {
        is_float(self.value)
    }

    /// The float or the unsigned integer that is as wide as the value.
    pub fn component_type(&self, is_float: bool) -> ComponentType {
        match (is_float, bits(self.value.ty())) {
            (true, Some(16)) => ComponentType::F16,
            (true, Some(64)) => ComponentType::F64,
            (true, _) => ComponentType::F32,
            (false, Some(16)) => ComponentType::U16,
            (false, Some(64)) => ComponentType::U64,
            (false, _) => ComponentType::U32,
        }
    }
}
