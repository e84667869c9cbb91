//! What a run hands back.

use serde::{Deserialize, Serialize};

use crate::Diagnostic;
use crate::analysis::{Reflection, ResourceSummary};
use crate::capture::log::ShaderEntry;
use crate::dxil::{Instrumentation, Lookup, Notes};
use crate::pass::Outcome;

/// The result of a run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Output {
    /// The shader, in the form that [`Settings::emit`](crate::Settings::emit) asked for.
    pub bytes: Vec<u8>,
    /// What happened to it.
    pub report: Report,
}

/// Whether a run altered the shader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// It did.
    Changed,
    /// It did not: a container comes back byte for byte.
    #[default]
    Unchanged,
}

/// What happened to a shader.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// Whether it was altered.
    pub status: Status,
    /// The messages of the warnings among [`Self::diagnostics`].
    pub warnings: Vec<String>,
    /// Things that the user may not expect.
    #[serde(default)]
    pub diagnostics: Vec<Diagnostic>,
    /// What passes and settings printed, meant for stderr.
    pub printed: String,
    /// The output's resources, if [`Settings`](crate::Settings) asked for them.
    pub resources: Vec<ResourceSummary>,
    /// The buffers that the application must now provide.
    pub instrumentation: Vec<Instrumentation>,
    /// The output's shader hash, if it has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hash: Option<String>,
    /// How many instructions the input has, if [`Settings`](crate::Settings) asked for resources.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub instructions_before: Option<u32>,
    /// The same for the output.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub instructions_after: Option<u32>,
    /// All about the output, if [`Settings`](crate::Settings) asked for that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reflection: Option<Reflection>,
    /// What decoding [the log](crate::capture::log) needs to know of the shader, if it writes there.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub manifest: Vec<ShaderEntry>,
    /// The names from the pipeline's text that passes looked for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lookups: Vec<Lookup>,
    /// Why no pass applied, in a [batch](crate::Settings::batch).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub skipped_because: Option<String>,
}

impl Report {
    pub(super) fn new(outcome: Outcome, mut notes: Notes, resources: Vec<ResourceSummary>) -> Self {
        notes.name_warnings("output");
        let Notes { warnings, diagnostics, printed, instrumentation, lookups, manifest } = notes;
        let status = if outcome == Outcome::Changed { Status::Changed } else { Status::Unchanged };
        Self {
            status,
            warnings,
            diagnostics,
            printed,
            resources,
            instrumentation,
            manifest,
            lookups,
            ..Self::default()
        }
    }
}
