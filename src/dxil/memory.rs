//! Where variables live, and how much room they take.

use std::iter;

use inkwell::values::InstructionOpcode as Opcode;

use super::Shader;
use crate::Result;
use crate::llvm::{Type, TypeKind, Value};

pub const GROUP_SHARED_SPACE: u16 = 3;
const NATIVE_LOW_PRECISION: u64 = 1 << 23;

pub fn is_group_shared(pointer: Value<'_>) -> bool {
    pointer.address_space() == Some(GROUP_SHARED_SPACE.into())
}

/// The pointer through which an instruction loads, stores or updates memory.
pub fn accessed(instruction: Value<'_>) -> Option<Value<'_>> {
    match instruction.opcode()? {
        Opcode::Load | Opcode::AtomicRMW | Opcode::AtomicCmpXchg => instruction.operand(0),
        Opcode::Store => instruction.operand(1),
        _ => None,
    }
}

/// One index of a `getelementptr`.
#[derive(Clone, Copy)]
pub struct Step<'ctx> {
    pub index: Value<'ctx>,
    /// The array, vector or structure that it chooses from. The first index has none.
    pub within: Option<Type<'ctx>>,
    /// What it leads to.
    pub member: Type<'ctx>,
}

impl Step<'_> {
    /// The bytes that a constant index passes over.
    pub fn constant_offset(self, has_minimum_precision: bool) -> Option<u32> {
        let index = self.index.as_u64()? as u32;
        let Some(TypeKind::Struct(fields)) = self.within.map(Type::kind) else {
            return Some(index.wrapping_mul(size_of(self.member, has_minimum_precision)));
        };
        let (end, _) = lay_out(fields.get(..=index as usize)?, least_scalar(has_minimum_precision));
        end.checked_sub(size_of(self.member, has_minimum_precision))
    }
}

/// Each index on the way from a variable to `pointer`.
pub fn steps(pointer: Value<'_>) -> Vec<Step<'_>> {
    use Opcode::{AddrSpaceCast, BitCast, GetElementPtr};
    // Unreachable code may derive a pointer from itself.
    const MAX_LINKS: usize = 16;
    let is_link =
        |it: &Value<'_>| matches!(it.opcode(), Some(GetElementPtr | BitCast | AddrSpaceCast));
    let links = iter::successors(Some(pointer), |link| link.operand(0)).take_while(is_link);
    let mut steps = Vec::new();
    for link in links.take(MAX_LINKS) {
        let mut within = None;
        for index in link.operands().skip(1) {
            let member = match within.map(Type::kind) {
                None => link.indexed_type(),
                Some(TypeKind::Array(element, _) | TypeKind::Vector(element, _)) => Some(element),
                Some(TypeKind::Struct(fields)) => {
                    index.as_u32().and_then(|index| fields.get(index as usize).copied())
                }
                _ => None,
            };
            let Some(member) = member else { break };
            steps.push(Step { index, within: within.replace(member), member });
        }
    }
    steps
}

/// The bytes that a variable takes by DXC's data layout, where a vector is laid out as an array.
pub fn size_of(ty: Type<'_>, has_minimum_precision: bool) -> u32 {
    size_and_alignment(ty, least_scalar(has_minimum_precision)).0
}

fn least_scalar(has_minimum_precision: bool) -> u32 {
    if has_minimum_precision { 4 } else { 2 }
}

/// No number takes fewer than `least_scalar` bytes.
pub fn size_and_alignment(ty: Type<'_>, least_scalar: u32) -> (u32, u32) {
    match ty.kind() {
        TypeKind::Integer(bits @ 2..) | TypeKind::Float(bits) => {
            let size = (bits / 8).max(least_scalar);
            (size, size)
        }
        TypeKind::Array(element, length) | TypeKind::Vector(element, length) => {
            let (size, alignment) = size_and_alignment(element, least_scalar);
            (size.saturating_mul(length), alignment)
        }
        TypeKind::Struct(fields) => {
            let (end, alignment) = lay_out(&fields, least_scalar);
            (align(end, alignment), alignment)
        }
        _ => (4, 4),
    }
}

/// Where the last of `fields` ends, and their greatest alignment.
fn lay_out(fields: &[Type<'_>], least_scalar: u32) -> (u32, u32) {
    let fields = fields.iter().map(|&field| size_and_alignment(field, least_scalar));
    fields.fold((0, 1), |(end, most), (size, alignment)| {
        (align(end, alignment).saturating_add(size), alignment.max(most))
    })
}

fn align(size: u32, alignment: u32) -> u32 {
    size.checked_next_multiple_of(alignment).unwrap_or(u32::MAX)
}

impl Shader<'_> {
    /// Whether `half` and `i16` mean "at least 16 bits", and so have no bits to be cast.
    pub fn has_minimum_precision(&self) -> Result<bool> {
        Ok(self.entry_points()?[0].flags() & NATIVE_LOW_PRECISION == 0)
    }
}
