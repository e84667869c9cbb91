//! What DXIL asks of an instruction's operands.

use inkwell::values::InstructionOpcode::*;

use crate::Result;
use crate::dxil::unused::makes_handle;
use crate::dxil::{Op, Shader, Version};
use crate::llvm::{TypeKind, Value};
use crate::passes::optimizer::dialect::OFFLINE;
use crate::passes::optimizer::legalize::check::is_fixed;
use crate::passes::optimizer::legalize::merges::is_merge;

/// Handles and addresses nest no deeper, but unreachable code may derive one from itself.
const MAX_DEPTH: u32 = 16;

/// Besides those that the validator checks, drivers take these for constants.
const IMMEDIATE: [&str; 11] = [
    "component",
    "nonUniformIndex",
    "samplerHeap",
    "clamped",
    "constRayFlags",
    "constRayQueryFlags",
    "MemoryTypeFlags",
    "SemanticFlags",
    "MetadataIdx",
    "perThread",
    "inc",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    Nothing,
    Constant,
    /// A handle or a pointer, which must show where it comes from.
    Origin,
}

#[derive(Clone, Copy)]
pub struct Needs {
    model: Version,
}

impl Needs {
    pub fn of(shader: &Shader<'_>) -> Result<Self> {
        Ok(Self { model: shader.model()?.version })
    }

    /// Whether an instruction, or what makes one of its handles or addresses, lacks what it needs.
    pub fn is_merged(self, instruction: Value<'_>) -> bool {
        matches!(instruction.opcode(), Some(Call | Load | Store | AtomicRMW | AtomicCmpXchg))
            && !can_be_repeated(instruction)
            && self.lacks_something(instruction, 0)
    }

    /// Whether a handle or a pointer depends on a merge, in more than an index.
    pub fn is_mixed(self, value: Value<'_>, depth: u32) -> bool {
        is_merge(value)
            || is_table_entry(value)
            || depth < MAX_DEPTH && can_be_repeated(value) && self.lacks_something(value, depth + 1)
    }

    fn lacks_something(self, instruction: Value<'_>, depth: u32) -> bool {
        let mut varying =
            (0..).zip(instruction.operands()).filter(|(_, it)| !it.is_constant()).peekable();
        if varying.peek().is_none() {
            return false;
        }
        let is_operation = is_operation(instruction);
        let op = instruction
            .operand(0)
            .filter(|_| is_operation)
            .and_then(|it| Op::from_repr(it.as_u32()?));
        varying.any(|(index, operand)| match self.need(op, index, operand) {
            _ if is_operation && index == 0 => true,
            Need::Nothing => false,
            Need::Constant => true,
            Need::Origin => self.is_mixed(operand, depth),
        })
    }

    /// What is needed of the operand at `index` of an instruction, which may perform `op`.
    pub fn need(self, op: Option<Op>, index: u32, operand: Value<'_>) -> Need {
        let name = op.and_then(|op| op.operand_names().get((index as usize).checked_sub(1)?));
        let Some((op, &name)) = op.zip(name) else {
            return if operand.address_space().is_some() { Need::Origin } else { Need::Nothing };
        };
        let is_texel_offset = || {
            let takes_literals = op.name().starts_with("Sample") || op == Op::TextureLoad;
            takes_literals && name.starts_with("offset") && self.model < Version::new(6, 7)
        };
        match operand.ty().kind() {
            _ if is_fixed(name) || IMMEDIATE.contains(&name) || is_texel_offset() => Need::Constant,
            TypeKind::Integer(8) => Need::Constant,
            TypeKind::Pointer(_) => Need::Origin,
            TypeKind::Struct(_) if self.model != OFFLINE && !op.name().contains("HitObject") => {
                if op == Op::MaybeReorderThread {
                    Need::Nothing
                } else {
                    Need::Origin
                }
            }
            _ if name == "rayQueryHandle" => Need::Origin,
            _ => Need::Nothing,
        }
    }
}

pub fn is_operation(instruction: Value<'_>) -> bool {
    instruction.callee().is_some_and(|it| Value::from(it).name_starts_with("dx.op."))
}

/// Whether this makes a handle or an address, and would make the same at any later point.
pub fn can_be_repeated(value: Value<'_>) -> bool {
    match value.opcode() {
        _ if value.is_constant() => false,
        Some(GetElementPtr | BitCast | AddrSpaceCast) => value.address_space().is_some(),
        Some(Call) => makes_handle(value),
        // A library loads its resources.
        Some(Load) => {
            matches!(value.ty().kind(), TypeKind::Struct(_))
                && value.users().into_iter().all(|it| makes_handle(it) || is_merge(it))
                && value
                    .operand(0)
                    .is_some_and(|it| is_merge(it.base_pointer()) || is_read_only(it))
        }
        _ => false,
    }
}

/// Whether this loads from a table of constants, such as LLVM makes of a `switch`.
pub fn is_table_entry(value: Value<'_>) -> bool {
    let is_table = |it: Value<'_>| is_read_only(it) && it.base_pointer().initializer().is_some();
    value.opcode() == Some(Load) && value.operand(0).is_some_and(is_table)
}

fn is_read_only(pointer: Value<'_>) -> bool {
    pointer.base_pointer().as_global().is_some_and(|it| it.is_constant())
}
