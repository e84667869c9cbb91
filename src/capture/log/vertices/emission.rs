//! The words of a vertex's record, as the manifest describes them.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use crate::capture::mesh::{Output, Topology, every_field};

/// Is added to a link when a strip ends. A link is 0, or 1 more than the place among the records of
/// the vertex that the invocation last emitted to the stream.
pub(crate) const CUT: u32 = 1 << 31;

/// What the records of an entry point, or of one of its streams, hold: the view if it reads one, the
/// words of its source, and a word for each component that it stores.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Emission {
    pub(crate) entry: String,
    pub(crate) source: Source,
    pub(crate) has_view: bool,
    #[serde(serialize_with = "every_field")]
    pub(crate) outputs: Vec<Output>,
    /// For each output, a bit for each column that is stored.
    pub(crate) stored: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Source {
    /// It has no words.
    Vertex,
    /// Its words are the domain location.
    Domain { coordinates: u8 },
    /// Its word is a link. Without `strips` it emits points.
    Geometry { stream: u32, strips: Option<Topology> },
}

impl Emission {
    /// Each output and column that has a word, in order.
    pub(crate) fn components(&self) -> impl Iterator<Item = (&Output, u16)> {
        self.outputs.iter().zip(&self.stored).flat_map(|(output, &mask)| {
            (0..4).filter(move |column| mask >> column & 1 != 0).map(move |column| (output, column))
        })
    }

    pub(super) fn coordinates(&self) -> usize {
        if let Source::Domain { coordinates } = self.source { coordinates.into() } else { 0 }
    }
}
