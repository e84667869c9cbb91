//! A capture as JSON, with every output under its semantic.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::{Capture, Counts, Group, GroupId, Output, Outputs, Summary, Topology, Value};
use crate::capture::{JSON_VERSION, write_json};

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    topology: Topology,
    summary: Summary,
    vertex_outputs: &'a [Output],
    primitive_outputs: &'a [Output],
    #[serde(serialize_with = "serialize_groups")]
    groups: &'a Capture,
}

#[derive(Serialize)]
struct OutputEntry<'a> {
    name: String,
    semantic: &'a str,
    semantic_index: u32,
    r#type: String,
    components: u16,
}

#[derive(Serialize)]
struct GroupEntry<'a> {
    #[serde(flatten)]
    id: GroupId,
    counts: Option<Counts>,
    vertices: Vec<VertexEntry<'a>>,
    primitives: Vec<PrimitiveEntry<'a>>,
}

#[derive(Serialize)]
struct VertexEntry<'a> {
    index: u32,
    outputs: Named<'a>,
}

#[derive(Serialize)]
struct PrimitiveEntry<'a> {
    index: u32,
    indices: Option<&'a [u32]>,
    outputs: Named<'a>,
}

/// Recorded values under the names of the declared outputs.
pub(crate) struct Named<'a>(pub &'a [Output], pub &'a Outputs);

#[derive(Serialize)]
#[serde(untagged)]
enum Components {
    Scalar(Option<Value>),
    Vector(Vec<Option<Value>>),
}

impl Capture {
    /// Writes the summary, the declared outputs and every group. What was not recorded is `null`.
    pub fn write_json(&self, out: impl Write) -> io::Result<()> {
        let document = Document {
            version: JSON_VERSION,
            topology: self.interface.topology,
            summary: self.summary(),
            vertex_outputs: &self.interface.vertex_outputs,
            primitive_outputs: &self.interface.primitive_outputs,
            groups: self,
        };
        write_json(out, &document)
    }

    fn group_entry<'a>(&'a self, group: &'a Group) -> GroupEntry<'a> {
        let vertices = group.vertices.iter().map(|(&index, outputs)| VertexEntry {
            index,
            outputs: Named(&self.interface.vertex_outputs, outputs),
        });
        let primitives = group.primitives.iter().map(|(&index, primitive)| PrimitiveEntry {
            index,
            indices: primitive.indices.as_deref(),
            outputs: Named(&self.interface.primitive_outputs, &primitive.outputs),
        });
        GroupEntry {
            id: group.id,
            counts: group.counts,
            vertices: vertices.collect(),
            primitives: primitives.collect(),
        }
    }
}

fn serialize_groups<S: Serializer>(capture: &Capture, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(capture.groups.iter().map(|group| capture.group_entry(group)))
}

impl Serialize for Output {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let entry = OutputEntry {
            name: self.name(),
            semantic: &self.semantic,
            semantic_index: self.semantic_index,
            r#type: self.scalar.to_string(),
            components: self.columns,
        };
        entry.serialize(serializer)
    }
}

impl Serialize for Named<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(declared, recorded) = self;
        serializer.collect_map(declared.iter().map(|output| match output.columns {
            1 => (output.name(), Components::Scalar(recorded.get(output, 0))),
            _ => (output.name(), Components::Vector(recorded.components(output))),
        }))
    }
}

/// JSON has no number for NaN or the infinities, so they are the strings that JavaScript reads.
impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Bool(value) => serializer.serialize_bool(value),
            Self::Int(value) => serializer.serialize_i32(value),
            Self::Uint(value) => serializer.serialize_u32(value),
            Self::Float(f32::INFINITY) => serializer.serialize_str("Infinity"),
            Self::Float(f32::NEG_INFINITY) => serializer.serialize_str("-Infinity"),
            Self::Float(value) if value.is_nan() => serializer.serialize_str("NaN"),
            Self::Float(value) => serializer.serialize_f32(value),
        }
    }
}
