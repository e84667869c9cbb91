//! What `vertex-output` recorded: one record for each vertex.

mod drawing;
mod emission;
mod gather;

pub use emission::Emission;
pub(crate) use emission::{CUT, Source};
pub(super) use gather::Gatherer;
use serde::{Serialize, Serializer};

use super::results::Origin;
use crate::capture::mesh::{Named, Output, Outputs, Value};

/// A vertex that a vertex, domain or geometry shader emitted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Vertex<'m> {
    /// The shader, and the tag.
    pub origin: Origin<'m>,
    /// The vertex and instance ids; or the primitive, and a geometry shader's instance.
    pub invocation: [u32; 3],
    /// `SV_ViewID`, if the shader reads it.
    pub view: Option<u32>,
    /// Where a geometry shader put it.
    pub in_stream: Option<InStream>,
    emission: &'m Emission,
    /// The domain location, and then the outputs.
    words: Vec<u32>,
}

/// A vertex's place among those that one invocation of a geometry shader emitted. All count from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct InStream {
    /// The stream.
    pub stream: u32,
    /// The vertex's number in the stream.
    pub index: u32,
    /// The number of its strip.
    pub strip: u32,
    /// Its number in the strip.
    #[serde(skip)]
    pub corner: u32,
}

impl Vertex<'_> {
    /// `SV_DomainLocation`; empty unless a domain shader emitted it.
    pub fn domain_location(&self) -> Vec<f32> {
        self.words[..self.emission.coordinates()].iter().copied().map(f32::from_bits).collect()
    }

    /// The outputs that its shader, or its stream, declares.
    pub fn declared(&self) -> &[Output] {
        &self.emission.outputs
    }

    /// Their values. A component that the shader never stores has none.
    pub fn outputs(&self) -> Outputs {
        let mut outputs = Outputs::default();
        let words = &self.words[self.emission.coordinates()..];
        for ((output, column), &word) in self.emission.components().zip(words) {
            outputs.set(output, column, Value::of_word(output.scalar, word));
        }
        outputs
    }
}

impl Serialize for Vertex<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[serde_with::skip_serializing_none]
        #[derive(Serialize)]
        struct Entry<'a> {
            shader: &'a str,
            entry: &'a str,
            stage: &'a str,
            tag: Option<u32>,
            invocation: [u32; 3],
            view: Option<u32>,
            domain_location: Option<Vec<f32>>,
            #[serde(flatten)]
            in_stream: Option<InStream>,
            outputs: Named<'a>,
        }
        let outputs = self.outputs();
        let entry = Entry {
            shader: &self.origin.shader.shader,
            entry: &self.emission.entry,
            stage: self.emission.source.into(),
            tag: self.origin.tag,
            invocation: self.invocation,
            view: self.view,
            domain_location: Some(self.domain_location()).filter(|it| !it.is_empty()),
            in_stream: self.in_stream,
            outputs: Named(self.declared(), &outputs),
        };
        entry.serialize(serializer)
    }
}
