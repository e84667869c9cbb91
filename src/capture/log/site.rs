//! What a shader's writes to the log mean.

use serde::{Deserialize, Serialize};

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
