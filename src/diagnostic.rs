//! What the user is told about a shader: how serious it is, what kind of thing, and where.

use std::fmt;

use serde::{Deserialize, Serialize};

/// How serious a [`Diagnostic`] is.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, strum::Display,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// Worth knowing, and no cause for concern.
    Note,
    /// The output was written, but may not be what the user expects.
    Warning,
    /// There is no output.
    Error,
}

/// A message about a shader.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// How serious it is.
    pub severity: Severity,
    /// Its kind, such as `stale-pdb`. Unlike the message, this stays the same in later releases.
    pub name: String,
    /// What happened, and what to do about it.
    pub message: String,
    /// What it is about, as far as that is narrower than the whole shader.
    #[serde(default)]
    pub place: Place,
}

impl Diagnostic {
    /// A diagnostic about the whole shader.
    pub fn new(severity: Severity, name: &str, message: impl Into<String>) -> Self {
        Self { severity, name: name.into(), message: message.into(), place: Place::default() }
    }

    /// A [`Severity::Warning`] about the whole shader.
    pub fn warning(name: &str, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, name, message)
    }

    /// Says where it is. An instruction or an entry point will do as a place.
    pub fn at(self, place: impl Into<Place>) -> Self {
        Self { place: place.into(), ..self }
    }
}

/// The source position if there is one, the message and the name; the place follows below.
impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Place { file: Some(file), line: Some(line), column, .. } = &self.place {
            write!(formatter, "{file}:{line}:{}: ", column.unwrap_or(0))?;
        }
        write!(formatter, "{} [{}]", self.message, self.name)?;
        let Place { function, instruction, declaration, .. } = &self.place;
        let within = function.as_ref().map_or(String::new(), |name| format!("in `{name}`"));
        match (instruction.as_ref().or(declaration.as_ref()), function) {
            (Some(text), Some(_)) => write!(formatter, "\n    {within}: {text}"),
            (Some(text), None) => write!(formatter, "\n    {text}"),
            (None, Some(_)) => write!(formatter, "\n    {within}"),
            (None, None) => Ok(()),
        }
    }
}

/// Where in a shader something is. What is not known is `None`.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Place {
    /// The function, or the entry point.
    pub function: Option<String>,
    /// The instruction, as it stands in `.ll` text.
    pub instruction: Option<String>,
    /// What is no instruction, such as `output 1 (TEXCOORD)`, `!dx.version` or `part PSV0`.
    pub declaration: Option<String>,
    /// The source file, from debug info.
    pub file: Option<String>,
    /// The line in it.
    pub line: Option<u32>,
    /// The column in that.
    pub column: Option<u32>,
}
