//! Root signatures, versions 1.0 to 1.2: the `RTS0` part, and subobjects of a library.

mod coverage;
mod edit;
mod file;
mod format;
mod keywords;
mod parse;
mod print;
mod rules;
mod slots;
mod tokens;

pub use coverage::{Gap, Need, Needs};
pub use edit::RootSignatureSite;
pub use file::FileError;
pub use rules::Fault;
pub use slots::Owner;
use strum::FromRepr;
pub use tokens::SyntaxError;

/// The layout of what a pipeline binds. It prints as, and parses from, HLSL's syntax.
///
/// ```
/// use dxil_opt::container::RootSignature;
///
/// let signature: RootSignature = "cbv(b0, space = 1), StaticSampler(s0)".parse()?;
/// assert_eq!(signature.to_string(), "CBV(b0, space=1), StaticSampler(s0)");
/// assert_eq!(RootSignature::parse(&signature.to_bytes())?, signature);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct RootSignature {
    /// Which fields are stored.
    pub version: Version,
    /// What the stages may do.
    pub flags: Flags,
    /// The root parameters; an application addresses them by index.
    pub parameters: Vec<Parameter>,
    /// Samplers that need no descriptor.
    pub static_samplers: Vec<StaticSampler>,
}

impl RootSignature {
    /// The most that [`dwords`](Self::dwords) may be in a global root signature.
    pub const MAX_DWORDS: u32 = 64;
    /// The first of the register spaces that Direct3D keeps for itself and rejects here.
    pub const FIRST_RESERVED_SPACE: u32 = 0xffff_fff0;

    /// The size of the root arguments, in 32-bit words.
    pub fn dwords(&self) -> u32 {
        self.parameters.iter().map(|parameter| parameter.kind.dwords()).fold(0, u32::saturating_add)
    }

    /// The oldest version that can store all its flags.
    pub fn least_version(&self) -> Version {
        if self.static_samplers.iter().any(|sampler| sampler.flags != 0) {
            Version::V1_2
        } else if self.slots().any(|slot| !slot.flags.is_empty()) {
            Version::V1_1
        } else {
            Version::V1_0
        }
    }
}

/// The version of a root signature's format.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    FromRepr,
    strum::Display,
    strum::EnumString,
)]
#[repr(u32)]
#[non_exhaustive]
pub enum Version {
    /// No flags on descriptors, ranges or samplers.
    #[strum(to_string = "1.0")]
    V1_0 = 1,
    /// Adds flags to descriptors and ranges.
    #[default]
    #[strum(to_string = "1.1")]
    V1_1 = 2,
    /// Adds flags to static samplers.
    #[strum(to_string = "1.2")]
    V1_2 = 3,
}

bitflags::bitflags! {
    /// `D3D12_ROOT_SIGNATURE_FLAGS`.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct Flags: u32 {
        /// The pipeline may have an input layout.
        const ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT = 0x1;
        /// The vertex shader sees no parameter.
        const DENY_VERTEX_SHADER_ROOT_ACCESS = 0x2;
        /// The hull shader sees no parameter.
        const DENY_HULL_SHADER_ROOT_ACCESS = 0x4;
        /// The domain shader sees no parameter.
        const DENY_DOMAIN_SHADER_ROOT_ACCESS = 0x8;
        /// The geometry shader sees no parameter.
        const DENY_GEOMETRY_SHADER_ROOT_ACCESS = 0x10;
        /// The pixel shader sees no parameter.
        const DENY_PIXEL_SHADER_ROOT_ACCESS = 0x20;
        /// The pipeline may stream out.
        const ALLOW_STREAM_OUTPUT = 0x40;
        /// The arguments come from a shader table.
        const LOCAL_ROOT_SIGNATURE = 0x80;
        /// The amplification shader sees no parameter.
        const DENY_AMPLIFICATION_SHADER_ROOT_ACCESS = 0x100;
        /// The mesh shader sees no parameter.
        const DENY_MESH_SHADER_ROOT_ACCESS = 0x200;
        /// Shaders may index the resource heap.
        const CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED = 0x400;
        /// Shaders may index the sampler heap.
        const SAMPLER_HEAP_DIRECTLY_INDEXED = 0x800;
    }

    /// What an application promises about descriptors and their data, from version 1.1.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct DescriptorFlags: u32 {
        /// A range's descriptors may change until the work runs.
        const DESCRIPTORS_VOLATILE = 0x1;
        /// The data may change until the work runs.
        const DATA_VOLATILE = 0x2;
        /// The data does not change while it is bound.
        const DATA_STATIC_WHILE_SET_AT_EXECUTE = 0x4;
        /// The data does not change.
        const DATA_STATIC = 0x8;
        /// A range's descriptors are static, yet accesses are bounds-checked.
        const DESCRIPTORS_STATIC_KEEPING_BUFFER_BOUNDS_CHECKS = 0x10000;
    }
}

/// The stages that see a parameter or a static sampler.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, FromRepr)]
#[repr(u32)]
#[allow(missing_docs)]
pub enum Visibility {
    #[default]
    All,
    Vertex,
    Hull,
    Domain,
    Geometry,
    Pixel,
    Amplification,
    Mesh,
}

impl Visibility {
    /// The flag that hides every parameter from this stage; none for `All`.
    pub fn deny_flag(self) -> Flags {
        match self {
            Self::All => Flags::empty(),
            Self::Vertex => Flags::DENY_VERTEX_SHADER_ROOT_ACCESS,
            Self::Hull => Flags::DENY_HULL_SHADER_ROOT_ACCESS,
            Self::Domain => Flags::DENY_DOMAIN_SHADER_ROOT_ACCESS,
            Self::Geometry => Flags::DENY_GEOMETRY_SHADER_ROOT_ACCESS,
            Self::Pixel => Flags::DENY_PIXEL_SHADER_ROOT_ACCESS,
            Self::Amplification => Flags::DENY_AMPLIFICATION_SHADER_ROOT_ACCESS,
            Self::Mesh => Flags::DENY_MESH_SHADER_ROOT_ACCESS,
        }
    }
}

/// One root parameter.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Parameter {
    /// The stages that see it.
    pub visibility: Visibility,
    /// What it binds.
    pub kind: ParameterKind,
}

/// What a root parameter binds.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ParameterKind {
    /// Ranges of a descriptor heap.
    Table(Vec<Range>),
    /// A constant buffer whose values are root arguments.
    Constants {
        /// The `b` register.
        register: u32,
        /// Its space.
        space: u32,
        /// The number of 32-bit values.
        count: u32,
    },
    /// A constant buffer, by address.
    Cbv(Descriptor),
    /// A read-only buffer, by address.
    Srv(Descriptor),
    /// A writable buffer, by address.
    Uav(Descriptor),
}

impl ParameterKind {
    /// The size of the parameter's argument, in 32-bit words.
    pub fn dwords(&self) -> u32 {
        match self {
            Self::Table(_) => 1,
            Self::Constants { count, .. } => *count,
            Self::Cbv(_) | Self::Srv(_) | Self::Uav(_) => 2,
        }
    }
}

/// The register that a root descriptor binds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Descriptor {
    /// The register.
    pub register: u32,
    /// Its space.
    pub space: u32,
    /// Not stored in version 1.0.
    pub flags: DescriptorFlags,
}

/// The class of the registers in a [`Range`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, FromRepr)]
#[repr(u32)]
#[allow(missing_docs)]
pub enum RangeKind {
    Srv,
    Uav,
    Cbv,
    Sampler,
}

/// Consecutive registers bound to consecutive descriptors of a table.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Range {
    /// The class of the registers.
    pub kind: RangeKind,
    /// How many, or [`Range::UNBOUNDED`].
    pub count: u32,
    /// The first register.
    pub register: u32,
    /// Its space.
    pub space: u32,
    /// Not stored in version 1.0.
    pub flags: DescriptorFlags,
    /// Descriptors from the start of the table, or [`Range::APPEND`].
    pub offset: u32,
}

impl Range {
    /// The count of a range that takes every register from its first.
    pub const UNBOUNDED: u32 = u32::MAX;
    /// The offset of a range that follows the one before it.
    pub const APPEND: u32 = u32::MAX;
}

/// A sampler that is part of the root signature.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct StaticSampler {
    /// The first ten words of `D3D12_STATIC_SAMPLER_DESC`, from the filter to the largest level
    /// of detail.
    pub state: [u32; 10],
    /// The `s` register.
    pub register: u32,
    /// Its space.
    pub space: u32,
    /// The stages that see it.
    pub visibility: Visibility,
    /// `D3D12_SAMPLER_FLAGS`, stored from version 1.2.
    pub flags: u32,
}
