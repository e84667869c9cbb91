//! The types and instructions that optimising may leave in a shader.

use inkwell::values::InstructionOpcode as Opcode;

use super::emit::width;
use super::legalize::{can_split, can_widen, is_foreign};
use crate::Result;
use crate::analysis::ShaderFlags;
use crate::dxil::{Shader, Stage, Version};
use crate::llvm::{TypeKind, Value};

/// How `lib_6_x` is recorded.
pub const OFFLINE: Version = Version::new(6, 15);

/// What one shader's DXIL may hold.
#[derive(Clone, Copy)]
pub struct Dialect {
    pub has_minimum_precision: bool,
    /// 16-bit and 64-bit integers are optional features, which optimising must not come to need.
    has_i16: bool,
    pub has_i64: bool,
    has_vector_arithmetic: bool,
    /// Payloads are loaded and stored as vectors.
    pub has_vector_memory: bool,
    /// A library for offline linking, whose handles are resolved only then.
    pub is_offline: bool,
}

impl Dialect {
    pub fn of(shader: &Shader<'_>) -> Result<Self> {
        let model = shader.model()?;
        let declared = ShaderFlags::from_bits_retain(shader.entry_points()?[0].flags());
        let (mut has_i16, mut has_i64) = (false, false);
        for instruction in shader.module().instructions() {
            for value in instruction.operands().chain([instruction]) {
                // What the flags do not declare is LLVM's work, and stays only if it must.
                match width(value.ty()) {
                    16 => {
                        has_i16 |=
                            declared.contains(ShaderFlags::LOW_PRECISION) || !can_widen(instruction)
                    }
                    64 if declared.contains(ShaderFlags::INT64) => has_i64 |= !value.is_constant(),
                    33..=64 => has_i64 |= !can_split(instruction),
                    _ => {}
                }
            }
        }
        let has_vector_arithmetic = model.version >= Version::new(6, 9);
        let has_payloads =
            matches!(model.stage, Stage::Library | Stage::Mesh | Stage::Amplification);
        Ok(Self {
            has_minimum_precision: shader.has_minimum_precision()?,
            has_i16,
            has_i64,
            has_vector_arithmetic,
            has_vector_memory: has_vector_arithmetic || has_payloads,
            is_offline: model.version == OFFLINE,
        })
    }

    /// Whether it has integers of this many bits. 0 stands for any other type.
    pub fn has_width(self, width: u32) -> bool {
        matches!((width, self.has_i16), (0 | 1 | 32 | 64, _) | (16, true))
    }

    /// Whether an instruction works on vectors in a way that the shader may not.
    pub fn forbids_vector(self, instruction: Value<'_>) -> bool {
        use Opcode::{
            Call, ExtractElement, InsertElement, Load, Phi, Return, ShuffleVector, Store,
        };
        let only_moves = matches!(
            instruction.opcode(),
            Some(
                Load | Store | Call | Return | Phi | ExtractElement | InsertElement | ShuffleVector
            )
        ) && !is_foreign(instruction);
        let is_vector = |value: Value<'_>| matches!(value.ty().kind(), TypeKind::Vector(..));
        !(self.has_vector_arithmetic || self.has_vector_memory && only_moves)
            && (is_vector(instruction) || instruction.operand(0).is_some_and(is_vector))
    }
}
