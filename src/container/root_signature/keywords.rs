//! The words of HLSL's syntax for root signatures, and the numbers that they stand for.

use bitflags::Flags as _;

use super::{DescriptorFlags, Flags, RangeKind};

/// The names that one kind of value can have.
#[derive(Clone, Copy)]
pub enum Words {
    Visibility,
    Filter,
    Address,
    Comparison,
    Border,
    RootFlags,
    DescriptorFlags,
    SamplerFlags,
}

pub const COMPARISON_FILTER: u32 = 0x80;
pub const REDUCTION_MASK: u32 = 0x180;
const REDUCTIONS: [(&str, u32); 4] =
    [("", 0), ("COMPARISON_", COMPARISON_FILTER), ("MINIMUM_", 0x100), ("MAXIMUM_", 0x180)];
const FILTERS: [(&str, u32); 10] = [
    ("MIN_MAG_MIP_POINT", 0x00),
    ("MIN_MAG_POINT_MIP_LINEAR", 0x01),
    ("MIN_POINT_MAG_LINEAR_MIP_POINT", 0x04),
    ("MIN_POINT_MAG_MIP_LINEAR", 0x05),
    ("MIN_LINEAR_MAG_MIP_POINT", 0x10),
    ("MIN_LINEAR_MAG_POINT_MIP_LINEAR", 0x11),
    ("MIN_MAG_LINEAR_MIP_POINT", 0x14),
    ("MIN_MAG_MIP_LINEAR", 0x15),
    ("MIN_MAG_ANISOTROPIC_MIP_POINT", 0x54),
    ("ANISOTROPIC", 0x55),
];

impl Words {
    pub fn all(self) -> Vec<(String, u32)> {
        let counted = |prefix: &str, first: u32, names: &str| {
            names.split(' ').map(|name| format!("{prefix}{name}")).zip(first..).collect()
        };
        match self {
            Self::Visibility => counted(
                "SHADER_VISIBILITY_",
                0,
                "ALL VERTEX HULL DOMAIN GEOMETRY PIXEL AMPLIFICATION MESH",
            ),
            Self::Filter => Vec::from_iter(REDUCTIONS.iter().flat_map(|(reduction, high)| {
                FILTERS.map(|(name, low)| (format!("FILTER_{reduction}{name}"), high | low))
            })),
            Self::Address => counted("TEXTURE_ADDRESS_", 1, "WRAP MIRROR CLAMP BORDER MIRROR_ONCE"),
            Self::Comparison => counted(
                "COMPARISON_",
                0,
                "NONE NEVER LESS EQUAL LESS_EQUAL GREATER NOT_EQUAL GREATER_EQUAL ALWAYS",
            ),
            Self::Border => counted(
                "STATIC_BORDER_COLOR_",
                0,
                "TRANSPARENT_BLACK OPAQUE_BLACK OPAQUE_WHITE OPAQUE_BLACK_UINT OPAQUE_WHITE_UINT",
            ),
            Self::RootFlags => {
                Flags::FLAGS.iter().map(|it| (it.name().into(), it.value().bits())).collect()
            }
            Self::DescriptorFlags => {
                let flags = DescriptorFlags::FLAGS.iter();
                flags.map(|it| (it.name().into(), it.value().bits())).collect()
            }
            Self::SamplerFlags => counted("", 1, "UINT_BORDER_COLOR NON_NORMALIZED_COORDINATES"),
        }
    }

    pub fn name(self, value: u32) -> Option<String> {
        self.all().into_iter().find(|it| it.1 == value).map(|(name, _)| name)
    }
}

/// What a word of a sampler's state holds.
#[derive(Clone, Copy)]
pub enum Form {
    Word(Words),
    Integer,
    Float,
}

/// The name, form and default of each word of a static sampler's state.
pub const SAMPLER_STATE: [(&str, Form, u32); 10] = [
    ("filter", Form::Word(Words::Filter), 0x55),
    ("addressU", Form::Word(Words::Address), 1),
    ("addressV", Form::Word(Words::Address), 1),
    ("addressW", Form::Word(Words::Address), 1),
    ("mipLODBias", Form::Float, 0),
    ("maxAnisotropy", Form::Integer, 16),
    ("comparisonFunc", Form::Word(Words::Comparison), 4),
    ("borderColor", Form::Word(Words::Border), 2),
    ("minLOD", Form::Float, 0),
    ("maxLOD", Form::Float, f32::MAX.to_bits()),
];

impl RangeKind {
    pub(super) const ALL: [Self; 4] = [Self::Srv, Self::Uav, Self::Cbv, Self::Sampler];

    pub(super) fn keyword(self) -> &'static str {
        ["SRV", "UAV", "CBV", "Sampler"][self as usize]
    }

    pub(super) fn letter(self) -> char {
        ['t', 'u', 'b', 's'][self as usize]
    }
}
