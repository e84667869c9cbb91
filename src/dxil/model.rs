//! Stages, shader models and versions.

use std::fmt;

use super::fields::Fields;
use crate::Result;
use crate::llvm::Metadata;

/// Where in the pipeline a shader runs, numbered as in DXIL.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::FromRepr)]
#[strum(serialize_all = "kebab-case")]
#[repr(u32)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Stage {
    Pixel,
    Vertex,
    Geometry,
    Hull,
    Domain,
    Compute,
    Library,
    RayGeneration,
    Intersection,
    AnyHit,
    ClosestHit,
    Miss,
    Callable,
    Mesh,
    Amplification,
    Node,
}

impl Stage {
    /// Such as "a pixel shader".
    pub(crate) fn with_article(self) -> String {
        let starts_with_vowel =
            matches!(self, Self::Amplification | Self::AnyHit | Self::Intersection);
        format!("{} {self} shader", if starts_with_vowel { "an" } else { "a" })
    }

    /// The stage that a profile such as `ps_6_0` starts with.
    fn from_profile(profile: &str) -> Option<Self> {
        Some(match profile {
            "ps" => Self::Pixel,
            "vs" => Self::Vertex,
            "gs" => Self::Geometry,
            "hs" => Self::Hull,
            "ds" => Self::Domain,
            "cs" => Self::Compute,
            "lib" => Self::Library,
            "ms" => Self::Mesh,
            "as" => Self::Amplification,
            _ => return None,
        })
    }
}

/// A version of the shader model, of DXIL or of the validator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version {
    /// The number before the point.
    pub major: u32,
    /// The number after the point.
    pub minor: u32,
}

impl Version {
    /// `major.minor`.
    pub const fn new(major: u32, minor: u32) -> Self {
        Self { major, minor }
    }

    pub(super) fn from_metadata(subject: &'static str, node: Metadata<'_>) -> Result<Self> {
        let fields = Fields::of(subject, node)?;
        Ok(Self::new(fields.u32(0)?, fields.u32(1)?))
    }
}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}.{}", self.major, self.minor)
    }
}

/// What a module was compiled for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShaderModel {
    /// The module's stage. A library's entry points each have their own.
    pub stage: Stage,
    /// Such as 6.6.
    pub version: Version,
}

impl ShaderModel {
    pub(super) fn from_metadata(node: Metadata<'_>) -> Result<Self> {
        let fields = Fields::of("!dx.shaderModel", node)?;
        let stage =
            fields.read(0, "a known stage", |field| Stage::from_profile(&field.as_string()?))?;
        Ok(Self { stage, version: Version::new(fields.u32(1)?, fields.u32(2)?) })
    }

    /// Whether the module is a library.
    pub fn is_library(self) -> bool {
        self.stage == Stage::Library
    }

    /// Whether handles are annotated before use, and made from a binding outside libraries.
    pub fn annotates_handles(self) -> bool {
        self.version >= Version::new(6, 6)
    }
}
