//! Finds the numbers that a shader reads from constant buffers.

use inkwell::values::InstructionOpcode::ExtractValue;

use crate::Result;
use crate::dxil::resources::{REGISTER_BYTES, ResourceMap};
use crate::dxil::{Call, ComponentType, Op, Shader};
use crate::llvm::{Type, TypeKind, Value};

/// One number that is read from a constant buffer, at the byte `index * scale + start`.
pub struct Read<'ctx> {
    pub value: Value<'ctx>,
    pub handle: Value<'ctx>,
    pub index: Value<'ctx>,
    pub scale: u32,
    pub start: u32,
    pub size: u32,
}

pub fn reads<'ctx>(shader: &Shader<'ctx>) -> impl Iterator<Item = Read<'ctx>> {
    shader.module().instructions().filter_map(|value| {
        if let Some(call) = Call::of(value).filter(|call| call.op() == Op::CBufferLoad) {
            let (handle, index) = (call.get("handle"), call.get("byteOffset"));
            return Some(Read {
                value,
                handle,
                index,
                scale: 1,
                start: 0,
                size: bits(value.ty())? / 8,
            });
        }
        let extraction = value.as_instruction().filter(|it| it.get_opcode() == ExtractValue)?;
        let call = Call::of(value.operand(0)?).filter(|call| call.op() == Op::CBufferLoadLegacy)?;
        let size =
            REGISTER_BYTES.checked_div(call.value().ty().element_count().try_into().ok()?)?;
        let (handle, index) = (call.get("handle"), call.get("regIndex"));
        let start = extraction.get_indices().first()? * size;
        Some(Read { value, handle, index, scale: REGISTER_BYTES, start, size })
    })
}

fn bits(ty: Type<'_>) -> Option<u32> {
    if let TypeKind::Integer(bits) | TypeKind::Float(bits) = ty.kind() { Some(bits) } else { None }
}

/// The type as which the shader reads a place, if it does. An integer outweighs a float.
pub fn type_at(shader: &Shader<'_>, buffer: u32, offset: u32) -> Result<Option<ComponentType>> {
    use ComponentType::*;
    let map = ResourceMap::of(shader)?;
    let reads_it = |read: &Read<'_>| {
        map.resources_of(read.handle).any(|it| it.binding.is_some() && it.id == buffer)
            && read
                .index_for(offset)
                .is_some_and(|it| read.index.as_u32().is_none_or(|index| index == it))
    };
    let is_float = |read: &Read<'_>| matches!(read.value.ty().kind(), TypeKind::Float(_));
    let best =
        reads(shader).filter(reads_it).min_by_key(|it| (!it.index.is_constant(), is_float(it)));
    Ok(best.map(|read| match (is_float(&read), read.size) {
        (true, 2) => F16,
        (true, 8) => F64,
        (true, _) => F32,
        (false, 2) => U16,
        (false, 8) => U64,
        (false, _) => U32,
    }))
}

impl Read<'_> {
    /// The index at which it would read from `offset`.
    pub fn index_for(&self, offset: u32) -> Option<u32> {
        (offset % self.scale == self.start).then_some(offset / self.scale)
    }
}
