//! The elements of input, output and patch-constant signatures.

use std::ops::Range;

use inkwell::context::ContextRef;
use strum::FromRepr;

use super::fields::{Fields, tagged_tuple};
use crate::Result;
use crate::llvm::Metadata;

const STREAM_TAG: u32 = 0;
const DYNAMIC_MASK_TAG: u32 = 2;
const USAGE_MASK_TAG: u32 = 3;
const NO_ROW: u32 = u32::MAX;
const NO_COLUMN: u8 = u8::MAX;

/// The type of one component of a signature element or of a typed resource.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    FromRepr,
    strum::Display,
    serde::Serialize,
    serde::Deserialize,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[repr(u32)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ComponentType {
    Invalid,
    I1,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F16,
    F32,
    F64,
    SnormF16,
    UnormF16,
    SnormF32,
    UnormF32,
    SnormF64,
    UnormF64,
    #[strum(to_string = "p32i8")]
    #[serde(rename = "p32i8")]
    PackedI8,
    #[strum(to_string = "p32u8")]
    #[serde(rename = "p32u8")]
    PackedU8,
}

impl ComponentType {
    /// The bytes that one takes in memory, where a `bool` is a word.
    pub fn size_in_bytes(self) -> u32 {
        match self {
            Self::I16 | Self::U16 | Self::F16 | Self::SnormF16 | Self::UnormF16 => 2,
            Self::I64 | Self::U64 | Self::F64 | Self::SnormF64 | Self::UnormF64 => 8,
            _ => 4,
        }
    }

    /// The scalar type as HLSL writes it.
    pub(crate) fn hlsl_name(self, has_minimum_precision: bool) -> &'static str {
        match (self, has_minimum_precision) {
            (Self::Invalid, _) => "void",
            (Self::I1, _) => "bool",
            (Self::I16, true) => "min16int",
            (Self::I16, false) => "int16_t",
            (Self::U16, true) => "min16uint",
            (Self::U16, false) => "uint16_t",
            (Self::I32, _) => "int",
            (Self::U32, _) => "uint",
            (Self::I64, _) => "int64_t",
            (Self::U64, _) => "uint64_t",
            (Self::F16 | Self::SnormF16 | Self::UnormF16, true) => "min16float",
            (Self::F16 | Self::SnormF16 | Self::UnormF16, false) => "half",
            (Self::F32 | Self::SnormF32 | Self::UnormF32, _) => "float",
            (Self::F64 | Self::SnormF64 | Self::UnormF64, _) => "double",
            (Self::PackedI8, _) => "int8_t4_packed",
            (Self::PackedU8, _) => "uint8_t4_packed",
        }
    }

    /// Whether shaders see it as a floating-point number.
    pub fn is_float(self) -> bool {
        (Self::F16 as u32..=Self::UnormF64 as u32).contains(&(self as u32))
    }
}

/// Which system value an element is, if any.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, FromRepr)]
#[repr(u8)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum SemanticKind {
    Arbitrary,
    VertexId,
    InstanceId,
    Position,
    RenderTargetArrayIndex,
    ViewportArrayIndex,
    ClipDistance,
    CullDistance,
    OutputControlPointId,
    DomainLocation,
    PrimitiveId,
    GsInstanceId,
    SampleIndex,
    IsFrontFace,
    Coverage,
    InnerCoverage,
    Target,
    Depth,
    DepthLessEqual,
    DepthGreaterEqual,
    StencilRef,
    DispatchThreadId,
    GroupId,
    GroupIndex,
    GroupThreadId,
    TessFactor,
    InsideTessFactor,
    ViewId,
    Barycentrics,
    ShadingRate,
    CullPrimitive,
    StartVertexLocation,
    StartInstanceLocation,
    Invalid,
}

/// How the rasteriser interpolates an element.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, FromRepr, strum::Display)]
#[strum(serialize_all = "kebab-case")]
#[repr(u8)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Interpolation {
    Undefined,
    Constant,
    Linear,
    LinearCentroid,
    LinearNoperspective,
    LinearNoperspectiveCentroid,
    LinearSample,
    LinearNoperspectiveSample,
    Invalid,
}

/// One input, output or patch constant.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SignatureElement {
    /// What `dx.op` calls name it by.
    pub id: u32,
    /// The semantic without its index, such as `TEXCOORD`.
    pub name: String,
    /// The type of each component.
    pub component_type: ComponentType,
    /// Which system value it is.
    pub semantic: SemanticKind,
    /// The semantic index of each row.
    pub semantic_indices: Vec<u32>,
    /// How it is interpolated.
    pub interpolation: Interpolation,
    /// How many rows it has.
    pub rows: u32,
    /// How many columns it has.
    pub columns: u8,
    /// Its first row, unless it is a system value that takes none.
    pub start_row: Option<u32>,
    /// Its first column, unless it takes no row.
    pub start_column: Option<u8>,
    /// The geometry shader's stream that it belongs to.
    pub stream: u32,
    /// The columns that are accessed with a variable row.
    pub dynamic_mask: u32,
    /// The columns that are read, for an input, or written, for an output.
    pub usage_mask: u32,
}

impl SignatureElement {
    /// How many rows a signature has.
    pub const MAX_ROWS: u32 = 32;

    /// A pixel shader's `SV_Position` input.
    pub fn position(id: u32, row: u32) -> Self {
        Self {
            id,
            name: "SV_Position".into(),
            component_type: ComponentType::F32,
            semantic: SemanticKind::Position,
            semantic_indices: vec![0],
            interpolation: Interpolation::LinearNoperspective,
            rows: 1,
            columns: 4,
            start_row: Some(row),
            start_column: Some(0),
            stream: 0,
            dynamic_mask: 0,
            usage_mask: 0,
        }
    }

    /// The rows of the signature that it takes.
    pub fn row_range(&self) -> Range<u32> {
        self.start_row.map_or(0..0, |row| row..row.saturating_add(self.rows))
    }

    pub(crate) fn is_distance(&self) -> bool {
        matches!(self.semantic, SemanticKind::ClipDistance | SemanticKind::CullDistance)
    }

    pub(super) fn from_metadata(node: Option<Metadata<'_>>) -> Result<Self> {
        let fields = Fields::of("a signature element", node)?;
        let indices = Fields::of("a signature element's semantic indices", fields.get(4))?;
        let extras = Fields::of("a signature element's properties", fields.get(10))?;
        let byte = |field: Metadata<'_>| u8::try_from(field.as_u32()?).ok();
        Ok(Self {
            id: fields.u32(0)?,
            name: fields.string(1)?,
            component_type: fields
                .read(2, "a component type", |field| ComponentType::from_repr(field.as_u32()?))?,
            semantic: fields
                .read(3, "a semantic kind", |field| SemanticKind::from_repr(byte(field)?))?,
            semantic_indices: indices.map(|index| indices.u32(index))?,
            interpolation: fields
                .read(5, "an interpolation mode", |field| Interpolation::from_repr(byte(field)?))?,
            rows: fields.read(6, "a count of at most 32 rows", |field| {
                field.as_u32().filter(|&rows| rows <= Self::MAX_ROWS)
            })?,
            columns: fields.read(7, "a count of at most 4 columns", |field| {
                byte(field).filter(|&columns| columns <= 4)
            })?,
            start_row: Some(fields.u32(8)?).filter(|&row| row != NO_ROW),
            start_column: Some(fields.u8(9)?).filter(|&column| column != NO_COLUMN),
            stream: extras.tagged_u32(STREAM_TAG)?.unwrap_or(0),
            dynamic_mask: extras.tagged_u32(DYNAMIC_MASK_TAG)?.unwrap_or(0),
            usage_mask: extras.tagged_u32(USAGE_MASK_TAG)?.unwrap_or(0),
        })
    }

    pub(super) fn to_metadata<'ctx>(&self, context: ContextRef<'ctx>) -> Metadata<'ctx> {
        let word = |value| Some(Metadata::u32(context, value));
        let byte = |value| Some(Metadata::u8(context, value));
        let extras = [
            (STREAM_TAG, self.stream),
            (DYNAMIC_MASK_TAG, self.dynamic_mask),
            (USAGE_MASK_TAG, self.usage_mask),
        ];
        let extras = extras
            .into_iter()
            .filter(|&(_, value)| value != 0)
            .map(|(tag, value)| (tag, word(value)));
        let fields = [
            word(self.id),
            Some(Metadata::string(context, &self.name)),
            byte(self.component_type as u8),
            byte(self.semantic as u8),
            Some(Metadata::tuple(context, self.semantic_indices.iter().copied().map(word))),
            byte(self.interpolation as u8),
            word(self.rows),
            byte(self.columns),
            word(self.start_row.unwrap_or(NO_ROW)),
            byte(self.start_column.unwrap_or(NO_COLUMN)),
            tagged_tuple(context, extras),
        ];
        Metadata::tuple(context, fields)
    }
}
