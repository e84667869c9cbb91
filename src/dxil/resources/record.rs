//! What is known of one resource.

use std::fmt;

use strum::{Display, FromRepr};

use crate::dxil::ComponentType;
use crate::llvm::{Metadata, TypeKind, Value};

/// The four kinds of register, numbered and sorted as in DXIL.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, FromRepr)]
#[repr(u32)]
pub enum ResourceClass {
    /// `t`.
    #[strum(to_string = "SRV")]
    Srv,
    /// `u`.
    #[strum(to_string = "UAV")]
    Uav,
    /// `b`.
    CBuffer,
    /// `s`.
    Sampler,
}

impl ResourceClass {
    /// Every class, in order.
    pub const ALL: [Self; 4] = [Self::Srv, Self::Uav, Self::CBuffer, Self::Sampler];

    /// The letter of its registers in HLSL.
    pub fn letter(self) -> char {
        ['t', 'u', 'b', 's'][self as usize]
    }
}

/// A resource's shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, FromRepr)]
#[repr(u32)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ResourceKind {
    Invalid,
    Texture1D,
    Texture2D,
    Texture2DMS,
    Texture3D,
    TextureCube,
    Texture1DArray,
    Texture2DArray,
    Texture2DMSArray,
    TextureCubeArray,
    TypedBuffer,
    RawBuffer,
    StructuredBuffer,
    CBuffer,
    Sampler,
    TBuffer,
    RTAccelerationStructure,
    FeedbackTexture2D,
    FeedbackTexture2DArray,
}

impl ResourceKind {
    /// Whether it is a texture or a typed buffer, and so has an element type and count.
    pub fn is_typed(self) -> bool {
        (Self::Texture1D..=Self::TypedBuffer).contains(&self)
    }

    /// Whether each texel has several samples.
    pub fn is_multisampled(self) -> bool {
        matches!(self, Self::Texture2DMS | Self::Texture2DMSArray)
    }

    /// How many coordinates a texture takes, how many of them are no layer, and how many offsets.
    pub(crate) fn dimensions(self) -> [usize; 3] {
        match self {
            Self::Texture1D => [1, 1, 1],
            Self::Texture1DArray => [2, 1, 1],
            Self::Texture2D | Self::Texture2DMS => [2, 2, 2],
            Self::Texture2DArray | Self::Texture2DMSArray => [3, 2, 2],
            Self::Texture3D => [3, 3, 3],
            Self::TextureCube => [3, 3, 0],
            Self::TextureCubeArray => [4, 3, 0],
            _ => [0; 3],
        }
    }

    /// Whether it records sampler feedback.
    pub fn is_feedback(self) -> bool {
        matches!(self, Self::FeedbackTexture2D | Self::FeedbackTexture2DArray)
    }
}

/// What a sampler does with texels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, FromRepr)]
#[repr(u32)]
#[allow(missing_docs)]
pub enum SamplerType {
    #[default]
    Default,
    Comparison,
    Mono,
}

/// What a feedback texture records.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, FromRepr)]
#[repr(u32)]
#[allow(missing_docs)]
pub enum FeedbackType {
    #[default]
    MinMip,
    MipRegionUsed,
}

/// A resource's class and kind, and what the kind has. The other fields are zero or `None`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ResourceType {
    /// Its kind of register.
    pub class: ResourceClass,
    /// Its shape.
    pub kind: ResourceKind,
    /// The type in which components are stored.
    pub element_type: Option<ComponentType>,
    /// Components in an element; 0 if a module with opaque pointers no longer says.
    pub element_count: u32,
    /// Samples in a texel; 0 if the shader does not say.
    pub sample_count: u32,
    /// Bytes from one structure to the next.
    pub stride: u32,
    /// The base-2 logarithm of a structure's alignment; 0 if unknown.
    pub alignment_log2: u32,
    /// A constant buffer's size in bytes.
    pub cbuffer_size: u32,
    /// What a sampler does.
    pub sampler_type: SamplerType,
    /// What a feedback texture records.
    pub feedback_type: FeedbackType,
    /// Whether writes are visible across the whole GPU.
    pub globally_coherent: bool,
    /// Whether writes are visible across thread reordering.
    pub reorder_coherent: bool,
    /// Whether it has a hidden counter.
    pub has_counter: bool,
    /// Whether accesses happen in rasteriser order.
    pub rasterizer_ordered: bool,
    /// Whether 64-bit atomics are used on it.
    pub atomic64: bool,
}

impl ResourceType {
    /// A type with nothing but its class and kind.
    pub fn new(class: ResourceClass, kind: ResourceKind) -> Self {
        Self {
            class,
            kind,
            element_type: None,
            element_count: 0,
            sample_count: 0,
            stride: 0,
            alignment_log2: 0,
            cbuffer_size: 0,
            sampler_type: SamplerType::Default,
            feedback_type: FeedbackType::MinMip,
            globally_coherent: false,
            reorder_coherent: false,
            has_counter: false,
            rasterizer_ordered: false,
            atomic64: false,
        }
    }
}

/// A range of registers. Bindings sort by space, then register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Binding {
    /// The register space.
    pub space: u32,
    /// The first register.
    pub lower_bound: u32,
    /// How many registers, or [`Self::UNBOUNDED`].
    pub size: u32,
}

impl Binding {
    /// The size of an array that runs to the end of its space.
    pub const UNBOUNDED: u32 = u32::MAX;

    /// AMD's shader intrinsics are calls on a buffer in this space.
    pub const AMD_INTRINSICS_SPACE: u32 = 0x7fff_0ade;

    /// One register.
    pub fn single(register: u32, space: u32) -> Self {
        Self { space, lower_bound: register, size: 1 }
    }

    /// Whether a library leaves the register for the linker to choose.
    pub fn is_unbound(self) -> bool {
        self.lower_bound == u32::MAX
    }

    /// The last register.
    pub fn upper_bound(self) -> u32 {
        if self.size == Self::UNBOUNDED {
            u32::MAX
        } else {
            self.lower_bound.saturating_add(self.size.saturating_sub(1))
        }
    }

    /// Whether the two share a register, given one class.
    pub fn overlaps(self, other: Self) -> bool {
        let both_bound = !self.is_unbound() && !other.is_unbound();
        both_bound
            && self.space == other.space
            && self.lower_bound <= other.upper_bound()
            && other.lower_bound <= self.upper_bound()
    }

    /// The first register as HLSL writes it, such as `t3, space1`.
    pub fn to_hlsl(self, class: ResourceClass) -> String {
        if self.is_unbound() {
            "unbound".into()
        } else {
            format!("{}{}, space{}", class.letter(), self.lower_bound, self.space)
        }
    }
}

/// A resource, or a whole array of them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Resource<'ctx> {
    /// The global that stands for it, or a typed `undef`.
    pub symbol: Option<Value<'ctx>>,
    /// Its name in the source; empty if that was stripped.
    pub name: String,
    /// Its number within its class. Heap resources are numbered after the declared ones.
    pub id: u32,
    /// Its registers; `None` if it comes from a descriptor heap.
    pub binding: Option<Binding>,
    /// What it is.
    pub ty: ResourceType,
    /// The node that it was read from, whose way of writing each number it keeps.
    pub(crate) origin: Option<Metadata<'ctx>>,
}

impl Resource<'_> {
    pub(crate) fn is_constant_buffer(&self) -> bool {
        self.ty.class == ResourceClass::CBuffer
    }

    /// Whether it is no memory, but how a vendor's intrinsics are spelled for the driver.
    pub(crate) fn carries_intrinsics(&self) -> bool {
        const MARKERS: [&str; 2] = ["<NvShaderExtnStruct>", "<IntelExtensionStruct>"];
        let name = self.symbol.and_then(|symbol| match symbol.ty().kind() {
            TypeKind::Pointer(Some(ty)) => ty.struct_name(),
            _ => symbol.global_type()?.struct_name(),
        });
        self.binding.is_some_and(|binding| binding.space == Binding::AMD_INTRINSICS_SPACE)
            || name.is_some_and(|name| MARKERS.iter().any(|marker| name.contains(marker)))
    }

    /// Where it is found: `t3, space1`, `unbound` or `descriptor heap`.
    pub fn place(&self) -> String {
        self.binding.map_or("descriptor heap".into(), |binding| binding.to_hlsl(self.ty.class))
    }
}

/// Names the resource for a message, such as `` `albedo` (t0, space0) ``.
impl fmt::Display for Resource<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = self.place();
        match self.name.as_str() {
            "" => write!(formatter, "{} {} ({place})", self.ty.class, self.id),
            name => write!(formatter, "`{name}` ({place})"),
        }
    }
}
