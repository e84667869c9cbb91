//! Puts records, which the GPU wrote in any order, in the order of a draw.

use rustc_hash::FxHashMap;

use super::{CUT, Emission, InStream, Source, Vertex};
use crate::capture::log::manifest::ShaderEntry;
use crate::capture::log::results::Origin;

#[derive(Default)]
pub struct Gatherer<'m> {
    /// Each with the link to the first vertex that its invocation put in its stream. Ids repeat in
    /// each instance and draw, so only that tells two invocations of a geometry shader apart.
    vertices: Vec<(Vertex<'m>, u32)>,
    by_link: FxHashMap<u32, usize>,
}

impl<'m> Gatherer<'m> {
    /// Reads the `values` of the record that is `place` words into the records.
    pub fn add(
        &mut self,
        origin: Origin<'m>,
        invocation: [u32; 3],
        emission: &'m Emission,
        place: u32,
        mut values: impl Iterator<Item = u32>,
    ) -> Result<(), String> {
        let view = if emission.has_view { values.next() } else { None };
        let (mut in_stream, mut first) = (None, 0);
        if let Source::Geometry { stream, .. } = emission.source {
            let link = values.next().unwrap_or(0);
            (in_stream, first) = match link & !CUT {
                0 => (Some(InStream { stream, ..InStream::default() }), place + 1),
                previous => {
                    let known = self.by_link.get(&previous).map(|&at| &self.vertices[at]);
                    let (previous, first) = known.ok_or("a vertex follows one that is missing")?;
                    (previous.in_stream.map(|it| it.next(link & CUT != 0)), *first)
                }
            };
        }
        let words = Vec::from_iter(values);
        let fits = words.len() == emission.coordinates() + emission.components().count();
        if !fits || emission.outputs.iter().any(|output| output.columns > 4) {
            return Err(format!("a vertex does not fit the outputs of {}", origin.shader.shader));
        }
        if in_stream.is_some() {
            self.by_link.insert(place + 1, self.vertices.len());
        }
        self.vertices
            .push((Vertex { origin, invocation, view, in_stream, emission, words }, first));
        Ok(())
    }

    /// `order` gives a shader's place in the manifest.
    pub fn finish(mut self, order: impl Fn(&ShaderEntry) -> usize) -> Vec<Vertex<'m>> {
        let key = |&(ref vertex, first): &(Vertex<'m>, u32)| {
            let Vertex { origin, view, in_stream, invocation: [x, y, _], emission, .. } = *vertex;
            let InStream { stream, index, .. } = in_stream.unwrap_or_default();
            let draw = (order(origin.shader), &emission.entry, origin.tag, view, stream);
            let ids = if emission.source == Source::Vertex { [y, x] } else { [x, y] };
            (draw, ids, first, index)
        };
        self.vertices.sort_by(|a, b| key(a).cmp(&key(b)).then_with(|| a.0.words.cmp(&b.0.words)));
        // A GPU may shade a vertex again for each primitive that has it.
        self.vertices.dedup_by(|a, b| key(a) == key(b) && a.0.words == b.0.words);
        self.vertices.into_iter().map(|(vertex, _)| vertex).collect()
    }
}

impl InStream {
    fn next(self, is_cut: bool) -> Self {
        let (strip, corner) =
            if is_cut { (self.strip + 1, 0) } else { (self.strip, self.corner + 1) };
        Self { index: self.index + 1, strip, corner, ..self }
    }
}
