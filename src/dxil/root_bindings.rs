//! What a root signature binds, in the terms of resources.

use super::Stage;
use super::resources::{Binding, ResourceClass};
use crate::container::RootSignature;
use crate::container::root_signature::{Owner, Range, RangeKind, Visibility};

impl Stage {
    /// The narrowest visibility that lets this stage see a root parameter.
    pub fn visibility(self) -> Visibility {
        match self {
            Self::Pixel => Visibility::Pixel,
            Self::Vertex => Visibility::Vertex,
            Self::Geometry => Visibility::Geometry,
            Self::Hull => Visibility::Hull,
            Self::Domain => Visibility::Domain,
            Self::Mesh => Visibility::Mesh,
            Self::Amplification => Visibility::Amplification,
            _ => Visibility::All,
        }
    }
}

/// Whether some stage sees both.
pub(crate) fn share_a_stage(left: Visibility, right: Visibility) -> bool {
    left == right || left == Visibility::All || right == Visibility::All
}

/// Registers that a root signature binds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RootBinding {
    pub owner: Owner,
    pub class: ResourceClass,
    pub binding: Binding,
    pub visibility: Visibility,
}

impl RootBinding {
    pub fn overlaps(&self, class: ResourceClass, binding: Binding, visibility: Visibility) -> bool {
        self.class == class
            && self.binding.overlaps(binding)
            && share_a_stage(self.visibility, visibility)
    }
}

impl From<RangeKind> for ResourceClass {
    fn from(kind: RangeKind) -> Self {
        match kind {
            RangeKind::Srv => Self::Srv,
            RangeKind::Uav => Self::Uav,
            RangeKind::Cbv => Self::CBuffer,
            RangeKind::Sampler => Self::Sampler,
        }
    }
}

/// The registers of a descriptor table's range.
pub(crate) fn range_binding(range: &Range) -> (ResourceClass, Binding) {
    (
        range.kind.into(),
        Binding { space: range.space, lower_bound: range.register, size: range.count },
    )
}

pub(crate) fn root_bindings(signature: &RootSignature) -> impl Iterator<Item = RootBinding> {
    signature.slots().map(|slot| RootBinding {
        owner: slot.owner,
        class: slot.kind.into(),
        binding: Binding { space: slot.space, lower_bound: slot.register, size: slot.count },
        visibility: slot.visibility,
    })
}

/// Whether one piece of the root signature gives some of these registers to both stages.
pub(crate) fn binds_once(
    signature: &RootSignature,
    class: ResourceClass,
    binding: Binding,
    stages: [Visibility; 2],
) -> bool {
    root_bindings(signature)
        .any(|bound| stages.iter().all(|&it| bound.overlaps(class, binding, it)))
}
