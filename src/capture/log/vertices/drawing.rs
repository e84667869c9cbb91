//! Joins vertices to primitives.

use std::ptr;

use super::{Source, Vertex};
use crate::capture::Error;
use crate::capture::log::results::Decoded;
use crate::capture::mesh::{Geometry, GeometryOptions, Name, Topology};

impl Decoded<'_> {
    /// The vertices that can be drawn, apart for each shader, tag, view, instance and stream.
    /// The others are counted in [`Geometry::warnings`].
    pub fn geometry(&self, options: &GeometryOptions) -> Result<Geometry, Error> {
        let check = |vertex: &Vertex<'_>| {
            options.check_position(&vertex.origin.shader.shader, vertex.declared())
        };
        // A position need not be in every shader of a frame.
        if self.draws().all(|draw| check(&draw[0]).is_err()) {
            self.vertices.first().map(check).transpose()?;
        }
        let mut geometry = Geometry::default();
        for draw in self.draws() {
            let source = draw[0].emission.source;
            let (topology, primitives) = match (source, options.topology) {
                (Source::Vertex, Some(topology)) => (topology, list(draw, topology, options)),
                (Source::Geometry { strips: Some(topology), .. }, _) => {
                    (topology, strips(draw, topology))
                }
                _ => (Topology::Line, Vec::new()),
            };
            let position = options.position_among(draw[0].declared());
            let points = (0..).zip(draw).map(|(at, vertex)| {
                let number = if source == Source::Vertex { vertex.invocation[0] } else { at };
                (number, vertex.outputs().place(position))
            });
            let primitives = primitives.chunks_exact(topology.corners()).map(Some);
            geometry.add(Name::Draw(draw[0].draw_name()), topology, points, primitives);
        }
        Ok(geometry)
    }

    fn draws(&self) -> impl Iterator<Item = &[Vertex<'_>]> {
        let key = |it: &Vertex<'_>| (ptr::from_ref(it.emission), it.qualifiers());
        self.vertices.chunk_by(move |left, right| key(left) == key(right))
    }
}

impl Vertex<'_> {
    fn qualifiers(&self) -> [(&'static str, Option<u32>); 4] {
        let instance = (self.emission.source == Source::Vertex).then_some(self.invocation[1]);
        [
            ("tag", self.origin.tag),
            ("view", self.view),
            ("instance", instance),
            ("stream", self.in_stream.map(|it| it.stream)),
        ]
    }

    fn draw_name(&self) -> String {
        let numbers = self.qualifiers().into_iter();
        let numbers = numbers.filter_map(|(name, number)| Some(format!("_{name}{}", number?)));
        let (shader, entry) = (&self.origin.shader.shader, &self.emission.entry);
        format!("{shader}_{entry}{}", String::from_iter(numbers))
    }
}

/// The ids of the corners of a vertex shader's primitives.
fn list(draw: &[Vertex<'_>], topology: Topology, options: &GeometryOptions) -> Vec<u32> {
    options.indices.clone().unwrap_or_else(|| {
        let corners = topology.corners() as u32;
        let mut firsts = Vec::from_iter(draw.iter().map(|it| it.invocation[0] / corners * corners));
        firsts.dedup();
        let primitive = |first: u32| (0..corners).map(move |corner| first.saturating_add(corner));
        firsts.into_iter().flat_map(primitive).collect()
    })
}

/// The places in `draw` of the corners of a geometry shader's primitives.
fn strips(draw: &[Vertex<'_>], topology: Topology) -> Vec<u32> {
    let mut corners = Vec::new();
    for (at, vertex) in (0u32..).zip(draw) {
        match (topology, vertex.in_stream.map_or(0, |it| it.corner).min(at)) {
            (_, 0) | (Topology::Triangle, 1) => {}
            (Topology::Line, _) => corners.extend([at - 1, at]),
            (Topology::Triangle, even) if even % 2 == 0 => corners.extend([at - 2, at - 1, at]),
            // Every other triangle is turned, so that all face one way.
            (Topology::Triangle, _) => corners.extend([at - 2, at, at - 1]),
        }
    }
    corners
}
