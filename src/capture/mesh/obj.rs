//! Geometry as Wavefront OBJ.

use std::io::{self, Write};

use super::{Geometry, Topology};

impl Geometry {
    /// Writes one object for each group or draw.
    pub fn write_obj(&self, mut out: impl Write) -> io::Result<()> {
        // OBJ numbers the vertices of the whole file, from 1.
        let mut first_vertex = 1;
        for meshlet in &self.meshlets {
            let keyword = match meshlet.topology {
                Topology::Line => "l",
                Topology::Triangle => "f",
            };
            // A name is one word, in which `#` would start a comment and `\` join the next line.
            let is_syntax = |it: char| it.is_whitespace() || it.is_control() || "#\\".contains(it);
            writeln!(out, "o {}", meshlet.name.to_string().replace(is_syntax, "_"))?;
            for [x, y, z] in &meshlet.positions {
                writeln!(out, "v {x} {y} {z}")?;
            }
            for corners in meshlet.indices.chunks(meshlet.topology.corners()) {
                write!(out, "{keyword}")?;
                for &corner in corners {
                    write!(out, " {}", first_vertex + corner as usize)?;
                }
                writeln!(out)?;
            }
            first_vertex += meshlet.positions.len();
        }
        Ok(())
    }
}
