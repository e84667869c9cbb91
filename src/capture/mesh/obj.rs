//! Geometry as Wavefront OBJ.

use std::io::{self, Write};

use super::{Geometry, Topology};

impl Geometry {
    /// Writes one object for each group.
    pub fn write_obj(&self, mut out: impl Write) -> io::Result<()> {
        let keyword = match self.topology {
            Topology::Line => "l",
            Topology::Triangle => "f",
        };
        // OBJ numbers the vertices of the whole file, from 1.
        let mut first_vertex = 1;
        for meshlet in &self.meshlets {
            writeln!(out, "o {}", meshlet.id)?;
            for [x, y, z] in &meshlet.positions {
                writeln!(out, "v {x} {y} {z}")?;
            }
            for corners in meshlet.indices.chunks(self.topology.corners()) {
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
