//! The instructions whose results differ, or agree, whatever their operands do.

use inkwell::values::InstructionOpcode;

use crate::dxil::memory::is_group_shared;
use crate::dxil::{Call, Op};
use crate::llvm::Value;

/// The threads among which a value is to be the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scope {
    /// The active lanes of a wave.
    Wave,
    /// A thread group. Its waves may read a writable resource at different times, and so may differ
    /// in whatever they load from a buffer or a texture.
    Group,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Variation {
    Never,
    WithOperands,
    Always,
}

impl Scope {
    pub(super) fn variation(self, value: Value<'_>) -> Variation {
        use InstructionOpcode::{AtomicCmpXchg, AtomicRMW, Load};
        match (value.opcode(), Call::of(value)) {
            (_, Some(call)) => self.of_operation(call.op()),
            (Some(AtomicCmpXchg | AtomicRMW | InstructionOpcode::Call), _) => Variation::Always,
            (Some(Load), _) => value.operand(0).map_or(Variation::Always, |it| self.of_load(it)),
            _ => Variation::WithOperands,
        }
    }

    fn of_load(self, pointer: Value<'_>) -> Variation {
        // A library's resources are variables too, which only the runtime defines.
        let global = pointer.base_pointer().as_global();
        match global {
            _ if is_group_shared(pointer) => self.within_a_wave(Variation::WithOperands),
            Some(global) if global.is_constant() || global.is_declaration() => {
                Variation::WithOperands
            }
            _ => Variation::Always,
        }
    }

    fn of_operation(self, op: Op) -> Variation {
        use Op::*;
        let is_among = |first: Op, last: Op| (first..=last).contains(&op);
        match op {
            WaveAnyTrue | WaveAllTrue | WaveActiveAllEqual | WaveActiveBallot
            | WaveReadLaneFirst | WaveActiveOp | WaveActiveBit | WaveAllBitCount => {
                self.within_a_wave(Variation::Never)
            }
            WaveReadLaneAt | BufferLoad | RawBufferLoad | RawBufferVectorLoad | TextureLoad => {
                self.within_a_wave(Variation::WithOperands)
            }
            _ if is_among(FAbs, SampleCmpLevelZero)
                || is_among(BitcastI16toF16, LegacyDoubleToUInt32) =>
            {
                Variation::WithOperands
            }
            GroupId
            | WaveGetLaneCount
            | DispatchRaysDimensions
            | GetDimensions
            | RenderTargetGetSampleCount
            | RenderTargetGetSamplePosition
            | Texture2DMSGetSamplePosition
            | TextureGather
            | TextureGatherCmp
            | TextureGatherRaw
            | SampleCmpLevel
            | SampleCmpGrad
            | SampleCmpBias
            | MakeDouble
            | SplitDouble
            | Dot2AddHalf
            | Dot4AddI8Packed
            | Dot4AddU8Packed
            | Unpack4x8
            | Pack4x8
            | FDot
            | VectorReduceAnd
            | VectorReduceOr
            | CreateHandleForLib
            | AnnotateHandle
            | CreateHandleFromBinding
            | CreateHandleFromHeap
            | GetMeshPayload => Variation::WithOperands,
            _ => Variation::Always,
        }
    }

    fn within_a_wave(self, variation: Variation) -> Variation {
        if self == Self::Wave { variation } else { Variation::Always }
    }
}
