//! The buffer of the `check-nan` pass: which instructions produced a NaN or an infinity.

mod findings;
mod layout;

use std::fmt;

use serde::{Deserialize, Serialize};

pub use findings::{Finding, Findings};
pub use layout::{Class, Layout};

/// An instruction that the pass checks. The buffer knows it by its place in the shader's list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Site {
    /// The function that holds it.
    pub function: String,
    /// What it computes, such as `fdiv` or `Sqrt`.
    pub operation: String,
    /// Where it is in the source, if the shader has debug info.
    pub location: Option<Location>,
}

/// A place in the source.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Location {
    /// The file, as the compiler was given it.
    pub file: String,
    /// The line, from 1.
    pub line: u32,
    /// The column, from 1; 0 if unknown.
    pub column: u32,
}

impl Site {
    /// A site of `function` that computes `operation`.
    pub fn new(function: String, operation: String, location: Option<Location>) -> Self {
        Self { function, operation, location }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}
