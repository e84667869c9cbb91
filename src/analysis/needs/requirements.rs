//! The terms in which needs are stated.

use std::ops::BitAndAssign;

use crate::analysis::ShaderFlags;
use crate::dxil::Stage;

/// What one function needs. From validator 1.8 that includes what its callees need.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Needs {
    pub flags: ShaderFlags,
    /// The minor number of the least shader model, 6.0 or later. Only known in libraries.
    pub model: u32,
    /// The stages that can run it. Only known in libraries.
    pub stages: Stages,
}

impl Needs {
    pub fn merge(&mut self, other: Self) {
        self.flags |= other.flags;
        self.model = self.model.max(other.model);
        self.stages &= other.stages;
    }
}

/// A set of stages, one bit for each, as `RDAT` stores it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stages(pub u32);

impl Stages {
    pub const ANY: Self = Self::up_to(Stage::Node);
    pub const RAY_TRACING: Self =
        Self(Self::up_to(Stage::Callable).0 & !Self::up_to(Stage::Library).0);

    pub const fn of(stages: &[Stage]) -> Self {
        match stages {
            [] => Self(0),
            [first, rest @ ..] => Self((1 << *first as u32) | Self::of(rest).0),
        }
    }

    pub fn known_to(validator: (u32, u32)) -> Self {
        Self::up_to(match validator {
            (1, ..=4) => Stage::Callable,
            (1, ..=7) => Stage::Amplification,
            _ => Stage::Node,
        })
    }

    pub fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    const fn up_to(last: Stage) -> Self {
        Self((2 << last as u32) - 1)
    }

    pub const fn and(self, stages: &[Stage]) -> Self {
        Self(self.0 | Self::of(stages).0)
    }
}

impl BitAndAssign for Stages {
    fn bitand_assign(&mut self, other: Self) {
        self.0 &= other.0;
    }
}

pub const NODE: Stages = Stages::of(&[Stage::Node]);
pub const LIBRARY: Stages = Stages::of(&[Stage::Library]);
pub const GROUPS: Stages = NODE.and(&[Stage::Compute, Stage::Mesh, Stage::Amplification]);
pub const RAY_GENERATION: Stages = LIBRARY.and(&[Stage::RayGeneration]);
