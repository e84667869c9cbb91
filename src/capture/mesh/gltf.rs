//! Geometry as glTF 2.0.
//!
//! A capture can have millions of groups, each with its own node, mesh, material and accessors. So
//! no document is built: the text is written twice, first only to learn its length.

use std::io::{self, Write};

use base64::prelude::BASE64_STANDARD;
use base64::write::EncoderWriter;

use super::geometry::{Meshlet, Name, colour};
use super::{Geometry, Topology};

// glTF names these by their OpenGL numbers.
const POINTS: u32 = 0;
const LINES: u32 = 1;
const TRIANGLES: u32 = 4;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

/// What one accessor reads, through a buffer view of its own.
#[derive(Clone, Copy)]
enum Data<'a> {
    Positions(&'a [[f32; 3]]),
    Indices(&'a [u32]),
}

impl<'a> Data<'a> {
    fn of(meshlet: &'a Meshlet) -> impl Iterator<Item = Self> {
        let both = [Self::Positions(&meshlet.positions), Self::Indices(&meshlet.indices)];
        both.into_iter().filter(|data| data.size() > 0)
    }

    fn size(self) -> usize {
        match self {
            Self::Positions(positions) => size_of_val(positions),
            Self::Indices(indices) => size_of_val(indices),
        }
    }
}

impl Geometry {
    /// Writes one node for each group or draw, in a colour of its own. One with vertices and no
    /// primitive is drawn as points.
    pub fn write_glb(&self, mut out: impl Write) -> io::Result<()> {
        const VERSION: u32 = 2;
        const FILE_HEADER: usize = 12;
        const CHUNK_HEADER: usize = 8;

        let binary = self.binary_size();
        let mut text = Length(0);
        self.write_document(&mut text, false)?;
        let padded = text.0.next_multiple_of(4);
        let chunks = [padded, binary].into_iter().filter(|&size| size > 0);
        let length = FILE_HEADER + chunks.map(|size| CHUNK_HEADER + size).sum::<usize>();
        let length = u32::try_from(length)
            .map_err(|_| io::Error::other("binary glTF holds at most 4 GiB"))?;

        out.write_all([*b"glTF", VERSION.to_le_bytes(), length.to_le_bytes()].as_flattened())?;
        out.write_all([(padded as u32).to_le_bytes(), *b"JSON"].as_flattened())?;
        self.write_document(&mut out, false)?;
        out.write_all(&b"   "[..padded - text.0])?;
        if binary > 0 {
            out.write_all([(binary as u32).to_le_bytes(), *b"BIN\0"].as_flattened())?;
        }
        self.write_binary(out)
    }

    /// Writes the same as text, with the binary data inside it.
    pub fn write_gltf(&self, mut out: impl Write) -> io::Result<()> {
        self.write_document(&mut out, true)?;
        writeln!(out)
    }

    fn binary_size(&self) -> usize {
        self.data().map(Data::size).sum()
    }

    fn write_binary(&self, mut out: impl Write) -> io::Result<()> {
        for meshlet in &self.meshlets {
            let positions = meshlet.positions.as_flattened().iter().map(|value| value.to_bits());
            let mut words = positions.chain(meshlet.indices.iter().copied());
            words.try_for_each(|word| out.write_all(&word.to_le_bytes()))?;
        }
        Ok(())
    }

    fn data(&self) -> impl Iterator<Item = Data<'_>> {
        self.meshlets.iter().flat_map(Data::of)
    }

    fn write_document(&self, out: &mut impl Write, embeds_data: bool) -> io::Result<()> {
        write!(out, r#"{{"asset":{{"version":"2.0","generator":"dxil-decode"}},"#)?;
        write!(out, r#""scene":0,"scenes":[{{"name":"capture""#)?;
        list(out, "nodes", 0..self.meshlets.len(), |out, node| write!(out, "{node}"))?;
        write!(out, "}}]")?;

        let mut meshes = 0;
        list(out, "nodes", &self.meshlets, |out, Meshlet { name, positions, .. }| {
            write!(out, r#"{{"name":{}"#, serde_json::to_string(&name.to_string())?)?;
            if let Name::Group(id) = name {
                write!(out, r#","extras":{}"#, serde_json::to_string(id)?)?;
            }
            if !positions.is_empty() {
                write!(out, r#","mesh":{meshes}"#)?;
                meshes += 1;
            }
            write!(out, "}}")
        })?;
        let drawn = self.meshlets.iter().enumerate().filter(|(_, each)| !each.positions.is_empty());
        let mut accessor = 0;
        list(out, "meshes", drawn.clone().enumerate(), |out, (material, (_, meshlet))| {
            write_mesh(out, meshlet, material, accessor)?;
            accessor += Data::of(meshlet).count();
            Ok(())
        })?;
        list(out, "materials", drawn, |out, (node, _)| write_material(out, colour(node)))?;
        list(out, "accessors", self.data().enumerate(), write_accessor)?;
        let mut end = 0;
        list(out, "bufferViews", self.data(), |out, data| {
            let (start, size) = (end, data.size());
            end += size;
            let target =
                if let Data::Indices(_) = data { ELEMENT_ARRAY_BUFFER } else { ARRAY_BUFFER };
            write!(
                out,
                r#"{{"buffer":0,"byteOffset":{start},"byteLength":{size},"target":{target}}}"#
            )
        })?;
        list(out, "buffers", Some(self.binary_size()).filter(|&size| size > 0), |out, size| {
            write!(out, r#"{{"byteLength":{size}"#)?;
            if embeds_data {
                write!(out, r#","uri":"data:application/octet-stream;base64,"#)?;
                let mut encoder = EncoderWriter::new(&mut *out, &BASE64_STANDARD);
                self.write_binary(&mut encoder)?;
                encoder.finish()?.write_all(b"\"")?;
            }
            write!(out, "}}")
        })?;
        write!(out, "}}")
    }
}

fn write_mesh(
    out: &mut impl Write,
    meshlet: &Meshlet,
    material: usize,
    accessor: usize,
) -> io::Result<()> {
    write!(out, r#"{{"primitives":[{{"attributes":{{"POSITION":{accessor}}},"#)?;
    let mode = if meshlet.indices.is_empty() {
        POINTS
    } else {
        write!(out, r#""indices":{},"#, accessor + 1)?;
        if meshlet.topology == Topology::Line { LINES } else { TRIANGLES }
    };
    write!(out, r#""material":{material},"mode":{mode}}}]}}"#)
}

/// Adds a list to the open object, unless it is empty, which glTF forbids.
fn list<W: Write, T>(
    out: &mut W,
    name: &str,
    members: impl IntoIterator<Item = T>,
    mut write_member: impl FnMut(&mut W, T) -> io::Result<()>,
) -> io::Result<()> {
    let mut members = members.into_iter();
    let Some(first) = members.next() else { return Ok(()) };
    write!(out, r#","{name}":["#)?;
    write_member(out, first)?;
    members.try_for_each(|member| write!(out, ",").and_then(|()| write_member(out, member)))?;
    write!(out, "]")
}

fn write_material(out: &mut impl Write, srgb: [f64; 3]) -> io::Result<()> {
    let [red, green, blue] = srgb.map(|channel| channel.powf(2.2) as f32);
    write!(out, r#"{{"pbrMetallicRoughness":{{"baseColorFactor":[{red},{green},{blue},1],"#)?;
    write!(out, r#""metallicFactor":0}},"doubleSided":true}}"#)
}

fn write_accessor(out: &mut impl Write, (view, data): (usize, Data<'_>)) -> io::Result<()> {
    write!(out, r#"{{"bufferView":{view},"componentType":"#)?;
    match data {
        Data::Indices(indices) => {
            write!(out, r#"{UNSIGNED_INT},"type":"SCALAR","count":{}}}"#, indices.len())
        }
        Data::Positions(points) => {
            // As doubles they equal the data exactly, for a reader that compares them so.
            let bound = |pick: fn(f64, f64) -> f64| {
                [0, 1, 2]
                    .map(|axis| points.iter().map(|point| point[axis].into()).fold(f64::NAN, pick))
            };
            let (count, min, max) = (points.len(), bound(f64::min), bound(f64::max));
            write!(out, r#"{FLOAT},"type":"VEC3","count":{count},"min":{min:?},"max":{max:?}}}"#)
        }
    }
}

/// Counts the bytes written to it.
struct Length(usize);

impl Write for Length {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 += bytes.len();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
