//! What passes tell the user and the application.

use serde::{Deserialize, Serialize};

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
    #[serde(default, skip_serializing_if = "std::collections::BTreeMap::is_empty")]
    pub root_parameter_indices: std::collections::BTreeMap<String, u32>,
    /// The input row in which `SV_Position` was added; the previous stage must write it there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub added_sv_position_row: Option<u32>,
}
