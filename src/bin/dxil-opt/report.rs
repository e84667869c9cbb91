//! `--report`: a line of JSON about each input. `docs/command-line.md` describes the fields.

use dxil_opt::{Report, printable};
use serde_json::{Value, json};

use crate::files::Source;
use crate::job::Outcome;

/// Raised when a field changes its meaning or goes; new fields may appear without notice.
const VERSION: u32 = 1;

pub fn append_line(lines: &mut Vec<u8>, source: &Source, outcome: &Outcome) {
    let nothing = Report::default();
    let (report, status, error, skipped_because) = match outcome {
        Outcome::Done(report) => (report, json!(report.status), None, None),
        Outcome::NotApplicable { cause, report } => {
            (report, json!("skipped"), None, Some(&**cause))
        }
        Outcome::NotAContainer => (&nothing, json!("skipped"), None, Some("not a container")),
        Outcome::Failed(error) => (&nothing, json!("failed"), Some(format!("{error:#}")), None),
    };
    let line = Line {
        version: VERSION,
        input: source.name().into_owned(),
        status,
        warnings: &report.warnings,
        error,
        skipped_because,
        resources: &report.resources,
        instrumentation: &report.instrumentation,
    };
    // JSON itself lets some control characters through, and the report may go to a terminal.
    lines.extend(printable(serde_json::to_string(&line).expect("a report is JSON")).bytes());
    lines.push(b'\n');
}

#[derive(serde::Serialize)]
struct Line<'a, Resources, Buffers> {
    version: u32,
    input: String,
    status: Value,
    warnings: &'a [String],
    error: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    skipped_because: Option<&'a str>,
    resources: Resources,
    instrumentation: Buffers,
}
