//! What a barrier needs, which depends on its operands.

use super::requirements::{GROUPS, NODE, RAY_GENERATION, Stages};
use crate::dxil::{Call, Op, Stage};
use crate::llvm::Value;

/// A barrier's operands. Those that are not constants count as zero.
#[derive(Clone, Copy)]
pub enum Barrier {
    Legacy { mode: Option<u32> },
    ByType { memory: u32, semantics: u32 },
    ByHandle { semantics: u32 },
}

impl Barrier {
    pub const SYNC_MODE: u32 = 1;
    pub const UAV_FENCE_MODE: u32 = 2;
    pub const GROUP_FENCE_MODE: u32 = 8;

    const UAV_MEMORY: u32 = 1;
    const GROUP_MEMORY: u32 = 2;
    const NODE_MEMORY: u32 = 4 | 8;
    const ALL_MEMORY: u32 = 15;

    const GROUP_SYNC: u32 = 1;
    const GROUP_SCOPE: u32 = 2;
    const DEVICE_SCOPE: u32 = 4;
    const REORDER_SCOPE: u32 = 8;

    pub fn of(call: Call<'_>) -> Option<Self> {
        let constant = |index| call.arguments().nth(index)?.as_u32();
        let semantics = || constant(1).unwrap_or(0);
        match call.op() {
            Op::Barrier => Some(Self::Legacy { mode: constant(0) }),
            Op::BarrierByMemoryType => {
                Some(Self::ByType { memory: constant(0).unwrap_or(0), semantics: semantics() })
            }
            Op::BarrierByMemoryHandle | Op::BarrierByNodeRecordHandle => {
                Some(Self::ByHandle { semantics: semantics() })
            }
            _ => None,
        }
    }

    /// The barrier that an instruction is, if it waits for the group.
    pub fn syncing(instruction: Value<'_>) -> Option<Self> {
        Self::of(Call::of(instruction)?).filter(|barrier| barrier.syncs())
    }

    pub fn syncs(self) -> bool {
        self.has_mode(Self::SYNC_MODE) || self.has_semantics(Self::GROUP_SYNC)
    }

    pub fn fences_group_memory(self) -> bool {
        self.has_mode(Self::GROUP_FENCE_MODE)
            || matches!(self, Self::ByType { memory, .. } if memory & Self::GROUP_MEMORY != 0)
    }

    pub fn needs_group(self) -> bool {
        matches!(self, Self::Legacy { mode: Some(mode) } if mode != Self::UAV_FENCE_MODE)
            || self.names_memory(Self::GROUP_MEMORY)
            || self.has_semantics(Self::GROUP_SYNC | Self::GROUP_SCOPE)
    }

    /// The least shader model, and the stages that can run it.
    pub fn limits(self) -> (u32, Stages) {
        let model =
            if matches!(self, Self::ByType { .. }) && !self.has_legacy_form() { 8 } else { 0 };
        if self.has_semantics(Self::REORDER_SCOPE) {
            (9, RAY_GENERATION)
        } else if self.names_memory(Self::NODE_MEMORY) {
            (model, NODE.and(&[Stage::Library]))
        } else if self.needs_group() {
            (model, GROUPS.and(&[Stage::Library]))
        } else {
            (model, Stages::ANY)
        }
    }

    /// Whether the barrier of shader model 6.0 can do the same, and that is anything at all.
    fn has_legacy_form(self) -> bool {
        let Self::ByType { memory, .. } = self else { return false };
        let fences_uavs = memory & Self::UAV_MEMORY != 0
            && self.has_semantics(Self::GROUP_SCOPE | Self::DEVICE_SCOPE);
        !self.names_memory(Self::NODE_MEMORY)
            && (fences_uavs
                || memory & Self::GROUP_MEMORY != 0
                || self.has_semantics(Self::GROUP_SYNC))
    }

    /// "All memory" means whatever the stage has, so it names none in particular.
    fn names_memory(self, kinds: u32) -> bool {
        matches!(self, Self::ByType { memory, .. } if memory != Self::ALL_MEMORY && memory & kinds != 0)
    }

    fn has_mode(self, any: u32) -> bool {
        matches!(self, Self::Legacy { mode: Some(mode) } if mode & any != 0)
    }

    fn has_semantics(self, any: u32) -> bool {
        matches!(self, Self::ByType { semantics, .. } | Self::ByHandle { semantics } if semantics & any != 0)
    }
}
