//! What passes tell the user and the application.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::capture::log::ShaderEntry;
use crate::{Diagnostic, Severity};

/// What passes tell the user.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notes {
    /// The messages of the warnings so far. One that is added here has no name but its pass's.
    pub warnings: Vec<String>,
    /// The text of printing passes, meant for stderr.
    pub printed: String,
    /// The buffers that the application must now provide.
    pub instrumentation: Vec<Instrumentation>,
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) lookups: Vec<Lookup>,
    /// The lines that the module carried, and then the one that this run adds to.
    pub(crate) manifest: Vec<ShaderEntry>,
}

impl Notes {
    /// Adds a diagnostic, once however often it is given.
    pub(crate) fn add(&mut self, diagnostic: Diagnostic) {
        if self.diagnostics.contains(&diagnostic) {
            return;
        }
        if diagnostic.severity == Severity::Warning && !self.warnings.contains(&diagnostic.message)
        {
            self.warnings.push(diagnostic.message.clone());
        }
        self.diagnostics.push(diagnostic);
    }

    /// How many diagnostics and buffers have been noted.
    pub(crate) fn count(&self) -> usize {
        self.diagnostics.len() + self.instrumentation.len()
    }

    /// Makes a diagnostic called `name` of each warning that is only a message so far.
    pub(crate) fn name_warnings(&mut self, name: &str) {
        for message in &self.warnings {
            if !self.diagnostics.iter().any(|known| known.message == *message) {
                self.diagnostics.push(Diagnostic::warning(name, message));
            }
        }
    }
}

/// A buffer that a pass added, and that the application must provide.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Instrumentation {
    /// The pass that added it.
    pub pass: String,
    /// Its binding as HLSL writes it, such as `u0, space65000`.
    pub binding: String,
    /// Its register.
    pub register: u32,
    /// Its register space.
    pub space: u32,
    /// Its size in bytes.
    pub buffer_size: u32,
    /// Its index among the parameters of the embedded root signature, if there is one.
    pub root_parameter_index: Option<u32>,
    /// Its index in each of a library's named root signatures.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub root_parameter_indices: BTreeMap<String, u32>,
    /// Numbers that are particular to the pass, such as the sizes that decoding needs.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub details: BTreeMap<String, u32>,
    /// A released copy of the detail `sv-position-row`.
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub added_sv_position_row: Option<u32>,
}

/// A name from the pipeline's text that a pass looked for in one shader. That one shader lacks it is
/// common; that all do is most likely a typo.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Lookup {
    /// The pass that looked.
    pub pass: String,
    /// The name, as it was written.
    pub name: String,
    /// What to tell the user, if it was not found.
    pub miss: Option<String>,
    /// The shader's most similar name, if it was not found and one is near.
    pub nearest: Option<String>,
}

impl Lookup {
    /// The name of the warning about a miss.
    pub const WARNING: &str = "unmatched-name";

    pub(crate) fn found(pass: &str, name: &str) -> Self {
        Self { pass: pass.into(), name: name.into(), miss: None, nearest: None }
    }

    pub(crate) fn missed(pass: &str, name: &str, message: String, nearest: Option<String>) -> Self {
        Self { miss: Some(message), nearest, ..Self::found(pass, name) }
    }
}
