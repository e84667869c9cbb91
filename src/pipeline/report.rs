//! What a run hands back.

use serde::{Deserialize, Serialize};

use crate::dxil::resources::ResourceSummary;
use crate::dxil::{Instrumentation, Notes};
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
    /// Things that the user may not expect.
    pub warnings: Vec<String>,
    /// What passes and settings printed, meant for stderr.
    pub printed: String,
    /// The output's resources, if [`Settings`](crate::Settings) asked for them.
    pub resources: Vec<ResourceSummary>,
    /// The buffers that the application must now provide.
    pub instrumentation: Vec<Instrumentation>,
}

impl Report {
    pub(super) fn new(outcome: Outcome, notes: Notes, resources: Vec<ResourceSummary>) -> Self {
        let Notes { warnings, printed, instrumentation } = notes;
        let status = if outcome == Outcome::Changed { Status::Changed } else { Status::Unchanged };
        Self { status, warnings, printed, resources, instrumentation }
    }
}
