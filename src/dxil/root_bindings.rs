//! What a root signature binds, in the terms of resources.

use std::fmt;

use super::Stage;
use super::resources::{Binding, ResourceClass};
use crate::container::RootSignature;
use crate::container::root_signature::{ParameterKind, Range, RangeKind, Visibility};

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

/// The piece of a root signature that binds some registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RootOwner {
    Parameter(usize),
    StaticSampler(usize),
}

impl fmt::Display for RootOwner {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Parameter(index) => write!(formatter, "parameter {index}"),
            Self::StaticSampler(index) => write!(formatter, "static sampler {index}"),
        }
    }
}

/// Registers that a root signature binds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RootBinding {
    pub owner: RootOwner,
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

/// The registers of a descriptor table's range.
pub(crate) fn range_binding(range: &Range) -> (ResourceClass, Binding) {
    let class = match range.kind {
        RangeKind::Srv => ResourceClass::Srv,
        RangeKind::Uav => ResourceClass::Uav,
        RangeKind::Cbv => ResourceClass::CBuffer,
        RangeKind::Sampler => ResourceClass::Sampler,
    };
    (class, Binding { space: range.space, lower_bound: range.register, size: range.count })
}

pub(crate) fn root_bindings(signature: &RootSignature) -> impl Iterator<Item = RootBinding> {
    let parameters = signature.parameters.iter().enumerate().flat_map(|(index, parameter)| {
        let single = |class, register, space| vec![(class, Binding::single(register, space))];
        let bound = match &parameter.kind {
            ParameterKind::Table(ranges) => ranges.iter().map(range_binding).collect(),
            ParameterKind::Constants { register, space, .. } => {
                single(ResourceClass::CBuffer, *register, *space)
            }
            ParameterKind::Cbv(view) => single(ResourceClass::CBuffer, view.register, view.space),
            ParameterKind::Srv(view) => single(ResourceClass::Srv, view.register, view.space),
            ParameterKind::Uav(view) => single(ResourceClass::Uav, view.register, view.space),
        };
        let (owner, visibility) = (RootOwner::Parameter(index), parameter.visibility);
        bound.into_iter().map(move |(class, binding)| RootBinding {
            owner,
            class,
            binding,
            visibility,
        })
    });
    let samplers =
        signature.static_samplers.iter().enumerate().map(|(index, sampler)| RootBinding {
            owner: RootOwner::StaticSampler(index),
            class: ResourceClass::Sampler,
            binding: Binding::single(sampler.register, sampler.space),
            visibility: sampler.visibility,
        });
    parameters.chain(samplers)
}
