//! What a log held.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::manifest::ShaderEntry;
use super::observed::{Access, Block, Branch, Line, Step, Untouched};
use super::site::{Harm, Place};
use super::vertices::Vertex;
use crate::capture::{JSON_VERSION, write_json};

/// What a log held. It displays as `dxil-decode log` prints it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Decoded<'m> {
    /// How many records, faults and counts found the log full.
    pub lost: u64,
    /// The faults, by shader and then by source line.
    pub findings: Vec<Finding<'m>>,
    /// The messages. Those of one invocation are in its order.
    pub prints: Vec<Print<'m>>,
    /// The source lines of profiled shaders, by shader, file and line.
    pub lines: Vec<Line<'m>>,
    /// Their branches, by shader and then in the order of the code.
    pub branches: Vec<Branch<'m>>,
    /// Their blocks, in the same order. They need no debug info.
    pub blocks: Vec<Block<'m>>,
    /// The descriptors that were used, by shader, tag, resource and index.
    pub accesses: Vec<Access<'m>>,
    /// The declared resources that were not, by shader and tag.
    pub untouched: Vec<Untouched<'m>>,
    /// The traced values, by run and then in the order of execution.
    pub trace: Vec<Step<'m>>,
    /// The vertices, by shader, tag, view and stream, and then in the order of a draw.
    pub vertices: Vec<Vertex<'m>>,
    /// The counters that are not zero, by shader and then by site.
    pub counters: Vec<Count<'m>>,
    /// What the user should know, such as how large a log would have sufficed.
    pub warnings: Vec<String>,
    /// What could not be decoded, and why. The lists have all the rest.
    pub errors: Vec<String>,
}

/// The shader and the instruction that wrote something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Origin<'m> {
    /// The shader; its name in JSON.
    #[serde(serialize_with = "by_name")]
    pub shader: &'m ShaderEntry,
    /// The instruction.
    #[serde(flatten)]
    pub place: &'m Place,
    /// The application's tag, if the shader reads one. A finding has that of its example.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tag: Option<u32>,
}

/// A fault at one place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finding<'m> {
    /// The check's name, such as `bounds`.
    pub check: &'m str,
    /// What Direct3D makes of it.
    pub harm: Harm,
    /// What is wrong, with the values of one invocation.
    pub message: String,
    /// Where it is.
    #[serde(flatten)]
    pub origin: Origin<'m>,
    /// How many invocations met it before any other fault of this check and harm.
    pub count: u64,
    /// The invocation that the message is from.
    pub invocation: [u32; 3],
    /// The other places that the message names.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub related: Vec<&'m Place>,
}

/// A message from one invocation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Print<'m> {
    /// The message.
    pub text: String,
    /// Where it is from.
    #[serde(flatten)]
    pub origin: Origin<'m>,
    /// Who wrote it.
    pub invocation: [u32; 3],
}

/// One counter's total.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Count<'m> {
    /// What it counts.
    pub name: &'m str,
    /// Its index among its site's counters.
    pub index: u32,
    /// The total.
    pub count: u64,
    /// Where it counts.
    #[serde(flatten)]
    pub origin: Origin<'m>,
}

pub(super) fn by_name<S: Serializer>(
    shader: &&ShaderEntry,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&shader.shader)
}

impl Decoded<'_> {
    /// Writes everything as one JSON object.
    pub fn write_json(&self, out: impl Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct Document<'a> {
            version: u32,
            #[serde(flatten)]
            decoded: &'a Decoded<'a>,
        }
        write_json(out, &Document { version: JSON_VERSION, decoded: self })
    }
}
