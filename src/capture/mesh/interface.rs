//! What the decoder must know of the shader: records hold only numbers.

use serde::{Deserialize, Serialize, Serializer};
use strum::Display;

use super::Rate;

/// What a mesh shader declares.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Interface {
    /// Lines or triangles.
    pub topology: Topology,
    /// The most vertices of one group.
    pub max_vertices: u32,
    /// The most primitives of one group.
    pub max_primitives: u32,
    /// The per-vertex outputs.
    #[serde(serialize_with = "every_field")]
    pub vertex_outputs: Vec<Output>,
    /// The per-primitive outputs.
    #[serde(serialize_with = "every_field")]
    pub primitive_outputs: Vec<Output>,
}

/// An [`Output`] by itself is serialised for users, with only some of its fields.
pub(crate) fn every_field<S: Serializer>(
    outputs: &[Output],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(outputs.iter().map(|output| {
        let Output { element, row, semantic, semantic_index, columns, scalar } = output;
        (element, row, semantic, semantic_index, columns, scalar)
    }))
}

/// The kind of primitive that a mesh shader emits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Topology {
    /// Two indices each.
    Line,
    /// Three indices each.
    Triangle,
}

/// One row of a signature element, which is what a semantic and its index name.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
pub struct Output {
    /// The signature element's id.
    pub element: u16,
    /// The row within the element.
    pub row: u32,
    /// The semantic without its index.
    pub semantic: String,
    /// The semantic's index.
    pub semantic_index: u32,
    /// How many components it has.
    pub columns: u16,
    /// The type of each component.
    pub scalar: Scalar,
}

/// The type of an output's components. Minimum-precision types count as 16-bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Scalar {
    /// `bool`.
    #[strum(to_string = "bool")]
    Bool,
    /// `int16_t`.
    #[strum(to_string = "int16_t")]
    Int16,
    /// `uint16_t`.
    #[strum(to_string = "uint16_t")]
    Uint16,
    /// `int`.
    #[strum(to_string = "int")]
    Int32,
    /// `uint`.
    #[strum(to_string = "uint")]
    Uint32,
    /// `half`.
    #[strum(to_string = "half")]
    Float16,
    /// `float`.
    #[strum(to_string = "float")]
    Float32,
}

impl Interface {
    /// An interface with no outputs yet.
    pub fn new(topology: Topology, max_vertices: u32, max_primitives: u32) -> Self {
        Self {
            topology,
            max_vertices,
            max_primitives,
            vertex_outputs: Vec::new(),
            primitive_outputs: Vec::new(),
        }
    }

    /// The outputs of each vertex, or of each primitive.
    pub fn outputs(&self, rate: Rate) -> &[Output] {
        match rate {
            Rate::Vertex => &self.vertex_outputs,
            Rate::Primitive => &self.primitive_outputs,
        }
    }

    /// The output with this semantic, read as HLSL does: in any case, and index 0 if it has none.
    pub fn output(&self, rate: Rate, semantic: &str) -> Option<&Output> {
        Output::find(self.outputs(rate), semantic)
    }

    pub(super) fn max_count(&self, rate: Rate) -> u32 {
        match rate {
            Rate::Vertex => self.max_vertices,
            Rate::Primitive => self.max_primitives,
        }
    }
}

impl Topology {
    /// How many indices a primitive has.
    pub fn corners(self) -> usize {
        match self {
            Self::Line => 2,
            Self::Triangle => 3,
        }
    }
}

impl Output {
    /// As [`Interface::output`].
    pub(crate) fn find<'a>(outputs: &'a [Self], semantic: &str) -> Option<&'a Self> {
        let name = semantic.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let index = if name == semantic { 0 } else { semantic[name.len()..].parse().ok()? };
        outputs.iter().find(|output| {
            output.semantic.eq_ignore_ascii_case(name) && output.semantic_index == index
        })
    }

    /// The semantic with its index, such as `TEXCOORD0`. A system value omits index 0.
    pub fn name(&self) -> String {
        let is_system_value = self.semantic.to_ascii_uppercase().starts_with("SV_");
        match self.semantic_index {
            0 if is_system_value => self.semantic.clone(),
            index => format!("{}{index}", self.semantic),
        }
    }
}
