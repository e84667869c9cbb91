//! What a shader's writes to the log mean.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::number::NumberType;
use super::vertices::Emission;
pub use crate::capture::nans::Location;

/// Something that a shader may write to the log, and where in the shader that happens.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Site {
    /// What is written.
    #[serde(flatten)]
    pub kind: SiteKind,
    /// The instruction that it is about.
    #[serde(flatten)]
    pub place: Place,
}

/// What a site writes.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum SiteKind {
    /// A fault, counted in one slot however many invocations meet it.
    Finding {
        /// The check's name.
        check: String,
        /// What Direct3D makes of the fault.
        harm: Harm,
        /// What to say.
        message: Message,
    },
    /// A record each time that it runs.
    Print {
        /// What to say.
        message: Message,
    },
    /// Counters.
    Counters {
        /// What they count.
        name: String,
        /// The number of the first among the shader's counters.
        first: u32,
        /// How many there are.
        length: u32,
    },
    /// Nothing: it is a place that other sites' messages point at.
    Place,
    /// A record each time that a `printf` of the source runs.
    Printf {
        /// The format, as C has them.
        format: String,
        /// The type of each component of each argument.
        types: Vec<NumberType>,
    },
    /// A traced value. A record has the values of several such sites in a row.
    Traced {
        /// Its type.
        ty: NumberType,
        /// The variable that takes it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        variable: Option<String>,
    },
    /// The counters of a profiled function. The blocks, lines and branches that follow are its.
    Profile {
        /// The number of the first among the shader's counters.
        first: u32,
        /// How many there are.
        length: u32,
        /// What is derived from them.
        sums: Vec<Sum>,
        /// How often the function began.
        entry: Tally,
    },
    /// Nothing: it is the start of a profiled block.
    Block {
        /// How many instructions it has.
        instructions: u32,
        /// How often it ran.
        tally: Tally,
    },
    /// Nothing: it is an instruction of a profiled line.
    Line {
        /// How often it ran.
        tally: Tally,
    },
    /// Nothing: it is a profiled branch.
    Branch {
        /// How often it was reached.
        tally: Tally,
        /// How often each way was taken.
        taken: Vec<Tally>,
    },
    /// Counters with two bits for each slot, which say whether its descriptor was read and written.
    Accesses {
        /// The number of the first among the shader's counters.
        first: u32,
        /// How many there are.
        length: u32,
        /// Whose the slots are, in order.
        resources: Vec<Tracked>,
    },
    /// A record for each vertex that an entry point emits, or emits to one stream.
    Vertex(Emission),
}

impl SiteKind {
    /// The numbers of its counters. Those of a later site are higher.
    pub(crate) fn counters(&self) -> Range<u64> {
        match *self {
            Self::Counters { first, length, .. }
            | Self::Profile { first, length, .. }
            | Self::Accesses { first, length, .. } => {
                first.into()..u64::from(first) + u64::from(length)
            }
            _ => 0..0,
        }
    }
}

/// A number that a profile derives.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Sum {
    /// The shader's counters to add.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub counters: Vec<u32>,
    /// The earlier sums to add.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub plus: Vec<u32>,
    /// The earlier sums to take away.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub minus: Vec<u32>,
}

/// The sums of a profile that say how often some code ran.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tally {
    /// The index of the sum of lanes.
    pub lanes: u32,
    /// The index of the sum of waves.
    pub waves: u32,
}

/// A resource, an array of them or a heap, whose descriptors have consecutive slots.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tracked {
    /// What to call it.
    pub name: String,
    /// Its first register, unless it is a heap.
    pub register: Option<String>,
    /// Its first slot.
    pub first: u32,
    /// How many descriptors it has. One more slot stands for every index past them.
    pub length: u32,
}

/// What Direct3D makes of a fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Harm {
    /// Anything may happen. It is shown as an error.
    Undefined,
    /// The result is the same on every GPU, but hardly what was meant. It is shown as a warning.
    Defined,
}

/// Text with holes for the values that the shader computes.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Message {
    /// The text, in the manner of C's `printf`.
    pub format: String,
    /// Each word that the format takes: a constant, or `None` for the next one in the log.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub words: Vec<Option<u32>>,
}

/// An instruction of a shader.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Place {
    /// The innermost source line, if the shader has debug info.
    #[serde(default)]
    pub location: Option<Location>,
    /// The calls that lead to that line, innermost first.
    #[serde(default)]
    pub inlined_at: Vec<Caller>,
    /// The function of the source that holds the line, or else that of the module.
    pub function: String,
    /// The instruction's number in the module's function, from 0.
    pub instruction: u32,
    /// What the instruction does, such as `fdiv` or `TextureLoad`.
    pub operation: String,
}

/// A call that the compiler inlined.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Caller {
    /// Where the call is.
    #[serde(flatten)]
    pub location: Location,
    /// The function that makes it.
    pub function: String,
}

impl Harm {
    /// The word that a compiler would use.
    pub(super) fn level(self) -> &'static str {
        match self {
            Self::Undefined => "error",
            Self::Defined => "warning",
        }
    }
}

impl Place {
    /// The source line, or failing that the instruction.
    pub(super) fn describe(&self) -> String {
        let Self { function, instruction, operation, .. } = self;
        let in_code = || format!("instruction {instruction} ({operation}) of `{function}`");
        self.location.as_ref().map_or_else(in_code, Location::to_string)
    }
}
