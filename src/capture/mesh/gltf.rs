//! Geometry as binary glTF 2.0.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Value, json};

use super::geometry::{Meshlet, colour};
use super::{Geometry, Topology};

// glTF names these by their OpenGL numbers.
const POINTS: u32 = 0;
const LINES: u32 = 1;
const TRIANGLES: u32 = 4;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

/// glTF forbids empty arrays, so each is left out until it has a member.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Document {
    asset: Value,
    scene: usize,
    scenes: [Value; 1],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    nodes: Vec<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    meshes: Vec<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    materials: Vec<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    accessors: Vec<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    buffer_views: Vec<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    buffers: Vec<Value>,
    #[serde(skip)]
    binary: Vec<u8>,
}

impl Geometry {
    /// Writes one node for each group, in a colour of its own. A group with vertices and no
    /// primitive is drawn as points.
    pub fn write_glb(&self, out: impl Write) -> io::Result<()> {
        let mut document = Document {
            asset: json!({ "version": "2.0", "generator": "dxil-decode" }),
            scenes: [json!({ "name": "capture" })],
            ..Document::default()
        };
        for meshlet in &self.meshlets {
            document.add_node(meshlet, self.topology);
        }
        if !document.nodes.is_empty() {
            document.scenes[0]["nodes"] = (0..document.nodes.len()).collect();
        }
        if !document.binary.is_empty() {
            document.buffers.push(json!({ "byteLength": document.binary.len() }));
        }
        write_chunks(out, serde_json::to_vec(&document)?, &document.binary)
    }
}

impl Document {
    fn add_node(&mut self, meshlet: &Meshlet, topology: Topology) {
        let mut node = json!({ "name": meshlet.id.to_string(), "extras": meshlet.id });
        if !meshlet.positions.is_empty() {
            let mut primitive = json!({
                "attributes": { "POSITION": self.add_positions(&meshlet.positions) },
                "material": self.add_material(colour(self.nodes.len())),
                "mode": POINTS,
            });
            if !meshlet.indices.is_empty() {
                primitive["indices"] = self.add_indices(&meshlet.indices).into();
                primitive["mode"] = match topology {
                    Topology::Line => LINES.into(),
                    Topology::Triangle => TRIANGLES.into(),
                };
            }
            node["mesh"] = append(&mut self.meshes, json!({ "primitives": [primitive] })).into();
        }
        self.nodes.push(node);
    }

    fn add_material(&mut self, srgb: [f64; 3]) -> usize {
        let [red, green, blue] = srgb.map(|channel| channel.powf(2.2) as f32);
        let surface = json!({ "baseColorFactor": [red, green, blue, 1.0], "metallicFactor": 0.0 });
        append(&mut self.materials, json!({ "pbrMetallicRoughness": surface, "doubleSided": true }))
    }

    fn add_positions(&mut self, positions: &[[f32; 3]]) -> usize {
        let bound = |pick: fn(f32, f32) -> f32| {
            [0, 1, 2].map(|axis| positions.iter().map(|point| point[axis]).reduce(pick))
        };
        let view = self
            .add_view(positions.as_flattened().iter().map(|value| value.to_bits()), ARRAY_BUFFER);
        let accessor = json!({
            "bufferView": view, "componentType": FLOAT, "type": "VEC3", "count": positions.len(),
            "min": bound(f32::min), "max": bound(f32::max),
        });
        append(&mut self.accessors, accessor)
    }

    fn add_indices(&mut self, indices: &[u32]) -> usize {
        let view = self.add_view(indices.iter().copied(), ELEMENT_ARRAY_BUFFER);
        let accessor = json!({ "bufferView": view, "componentType": UNSIGNED_INT, "type": "SCALAR", "count": indices.len() });
        append(&mut self.accessors, accessor)
    }

    fn add_view(&mut self, words: impl Iterator<Item = u32>, target: u32) -> usize {
        let offset = self.binary.len();
        self.binary.extend(words.flat_map(u32::to_le_bytes));
        let length = self.binary.len() - offset;
        append(
            &mut self.buffer_views,
            json!({ "buffer": 0, "byteOffset": offset, "byteLength": length, "target": target }),
        )
    }
}

fn append(list: &mut Vec<Value>, member: Value) -> usize {
    list.push(member);
    list.len() - 1
}

fn write_chunks(mut out: impl Write, mut json: Vec<u8>, binary: &[u8]) -> io::Result<()> {
    const VERSION: u32 = 2;
    const FILE_HEADER: usize = 12;
    const CHUNK_HEADER: usize = 8;

    json.resize(json.len().next_multiple_of(4), b' ');
    let mut chunks = vec![(b"JSON", json.as_slice()), (b"BIN\0", binary)];
    chunks.retain(|(_, data)| !data.is_empty());
    let length =
        FILE_HEADER + chunks.iter().map(|(_, data)| CHUNK_HEADER + data.len()).sum::<usize>();
    let length =
        u32::try_from(length).map_err(|_| io::Error::other("binary glTF holds at most 4 GiB"))?;
    out.write_all([*b"glTF", VERSION.to_le_bytes(), length.to_le_bytes()].as_flattened())?;
    for (kind, data) in chunks {
        out.write_all([(data.len() as u32).to_le_bytes(), *kind].as_flattened())?;
        out.write_all(data)?;
    }
    Ok(())
}
