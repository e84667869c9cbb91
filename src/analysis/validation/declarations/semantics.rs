//! Where each system value may stand, and the type that it has.

use crate::analysis::validation::rule::{Checked, require};
use crate::dxil::SemanticKind::{self, *};
use crate::dxil::{ComponentType, SignatureElement, Stage};

/// A kind of signature.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Point {
    VertexIn,
    /// Vertices and control points on their way from the vertex shader to the domain shader's output.
    Vertices,
    GeometryIn,
    GeometryOut,
    PixelIn,
    PixelOut,
    Patch,
    MeshVertex,
    MeshPrimitive,
    /// One that must be empty.
    Absent,
}

impl Point {
    /// Those of the inputs, the outputs and the patch constants.
    pub fn of(stage: Stage) -> [Self; 3] {
        use Point::*;
        match stage {
            Stage::Vertex => [VertexIn, Vertices, Absent],
            Stage::Hull | Stage::Domain => [Vertices, Vertices, Patch],
            Stage::Geometry => [GeometryIn, GeometryOut, Absent],
            Stage::Pixel => [PixelIn, PixelOut, Absent],
            Stage::Mesh => [Absent, MeshVertex, MeshPrimitive],
            _ => [Absent; 3],
        }
    }
}

/// How an element takes room in its signature.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Data that the hardware only carries, even under a system value's name.
    Plain,
    /// Read by the hardware.
    System,
    /// Made by the hardware.
    Generated,
    Distance,
    Factor,
    Colour,
    /// Has no row.
    Unpacked,
}

/// `None` if the semantic cannot stand there.
pub fn role(semantic: SemanticKind, point: Point) -> Option<Role> {
    use Point::*;
    let is_passed_on = matches!(point, Vertices | GeometryIn | GeometryOut | PixelIn);
    let is_carried = matches!(point, VertexIn | Patch);
    Some(match (semantic, point) {
        (Arbitrary, PixelOut) | (_, Absent) => return None,
        (Arbitrary, _) => Role::Plain,
        (VertexId | InstanceId, VertexIn) => Role::System,
        (InstanceId, _) if is_passed_on => Role::Plain,
        (
            Position | RenderTargetArrayIndex | ViewportArrayIndex | ClipDistance | CullDistance,
            _,
        ) if is_carried => Role::Plain,
        (Position, _) if is_passed_on || point == MeshVertex => Role::System,
        (ClipDistance | CullDistance, _) if is_passed_on || point == MeshVertex => Role::Distance,
        (RenderTargetArrayIndex | ViewportArrayIndex | ShadingRate, _)
            if is_passed_on || point == MeshPrimitive =>
        {
            Role::System
        }
        (PrimitiveId, MeshPrimitive) => Role::System,
        (PrimitiveId | IsFrontFace, GeometryOut | PixelIn) => Role::Generated,
        (TessFactor | InsideTessFactor, Patch) => Role::Factor,
        (Target, PixelOut) => Role::Colour,
        (PrimitiveId, GeometryIn)
        | (SampleIndex | Barycentrics, PixelIn)
        | (Coverage | Depth | DepthLessEqual | DepthGreaterEqual | StencilRef, PixelOut)
        | (CullPrimitive, MeshPrimitive) => Role::Unpacked,
        _ => return None,
    })
}

/// Checks a system value's type, rows and semantic index.
pub fn check_system_value(element: &SignatureElement) -> Checked {
    use ComponentType::{I1, I32, U16, U32};
    let (semantic, ty, columns) = (element.semantic, element.component_type, element.columns);
    let is_float = ty.is_float() && ty.size_in_bytes() <= 4;
    let (fits, expected) = match semantic {
        Position => (is_float && columns == 4, "float4"),
        Barycentrics => (is_float && columns == 3, "float3"),
        Depth | DepthLessEqual | DepthGreaterEqual => (is_float && columns == 1, "float"),
        ClipDistance | CullDistance | TessFactor | InsideTessFactor => (is_float, "made of floats"),
        Target => (ty.size_in_bytes() <= 4, "of at most 32 bits"),
        Coverage => (ty == U32 && columns == 1, "uint"),
        IsFrontFace => (matches!(ty, U32 | I32) && columns == 1, "uint"),
        CullPrimitive => (ty == I1 && columns == 1, "bool"),
        _ => (matches!(ty, U32 | U16) && columns == 1, "uint"),
    };
    require!(fits, Semantic, "SV_{semantic:?} must be {expected}, but has {columns} of {ty}");

    let (last_index, has_rows) = match semantic {
        ClipDistance | CullDistance => (u32::MAX, true),
        TessFactor | InsideTessFactor => (0, true),
        Target => (7, false),
        Barycentrics => (1, false),
        _ => (0, false),
    };
    let index = element.semantic_indices.first().copied().unwrap_or(0);
    require!(
        index <= last_index,
        Semantic,
        "SV_{semantic:?} has no index above {last_index}, such as {index}"
    );
    require!(has_rows || element.rows <= 1, Semantic, "SV_{semantic:?} cannot have several rows");
    require!(
        semantic != Target || (element.start_row, element.start_column) == (Some(index), Some(0)),
        SignaturePacking,
        "SV_Target{index} must start in row {index}, column 0"
    );
    Ok(())
}
