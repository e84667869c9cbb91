//! Every run of registers that a root signature binds, whatever binds it.

use std::fmt;

use super::{
    Descriptor, DescriptorFlags, ParameterKind, Range, RangeKind, RootSignature, Visibility,
};

/// The piece of a root signature that binds some registers, by its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Owner {
    Parameter(usize),
    StaticSampler(usize),
}

impl fmt::Display for Owner {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Parameter(index) => write!(formatter, "parameter {index}"),
            Self::StaticSampler(index) => write!(formatter, "static sampler {index}"),
        }
    }
}

/// Consecutive registers that one piece binds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    pub owner: Owner,
    pub visibility: Visibility,
    pub kind: RangeKind,
    pub space: u32,
    pub register: u32,
    /// Or [`Range::UNBOUNDED`].
    pub count: u32,
    pub flags: DescriptorFlags,
    /// Whether it is bound by address, with no descriptor.
    pub is_root_descriptor: bool,
}

impl Slot {
    /// One past the last register.
    pub fn end(&self) -> u64 {
        let end = u64::from(self.register) + u64::from(self.count);
        if self.count == Range::UNBOUNDED { 1 << 32 } else { end }
    }
}

impl RootSignature {
    /// In the order of the parameters, then the static samplers.
    pub(crate) fn slots(&self) -> impl Iterator<Item = Slot> {
        let single = |owner, visibility, kind, register, space| Slot {
            owner,
            visibility,
            kind,
            space,
            register,
            count: 1,
            flags: DescriptorFlags::empty(),
            is_root_descriptor: false,
        };
        let parameters = self.parameters.iter().enumerate().flat_map(move |(index, parameter)| {
            let at = |kind, register, space| {
                single(Owner::Parameter(index), parameter.visibility, kind, register, space)
            };
            let root = |kind, &Descriptor { register, space, flags }| {
                vec![Slot { flags, is_root_descriptor: true, ..at(kind, register, space) }]
            };
            let in_table = |&Range { kind, count, register, space, flags, .. }| Slot {
                count,
                flags,
                ..at(kind, register, space)
            };
            match &parameter.kind {
                ParameterKind::Table(ranges) => ranges.iter().map(in_table).collect(),
                &ParameterKind::Constants { register, space, .. } => {
                    vec![at(RangeKind::Cbv, register, space)]
                }
                ParameterKind::Cbv(descriptor) => root(RangeKind::Cbv, descriptor),
                ParameterKind::Srv(descriptor) => root(RangeKind::Srv, descriptor),
                ParameterKind::Uav(descriptor) => root(RangeKind::Uav, descriptor),
            }
        });
        let samplers = self.static_samplers.iter().enumerate().map(move |(index, it)| {
            single(
                Owner::StaticSampler(index),
                it.visibility,
                RangeKind::Sampler,
                it.register,
                it.space,
            )
        });
        parameters.chain(samplers)
    }
}
