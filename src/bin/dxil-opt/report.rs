//! `--report`: a line of JSON about each input. `docs/command-line.md` describes the fields.

use dxil_opt::runner::Failure;
use dxil_opt::{Diagnostic, Permutation, Report, Severity, printable};
use serde_json::{Value, json};

use crate::job::{Fatal, Outcome};
use crate::plan::{Job, State};

/// Raised when a field changes its meaning or goes; new fields may appear without notice.
const VERSION: u32 = 1;

/// `twin` is an earlier permutation with the same output.
pub fn append_line(
    lines: &mut Vec<u8>,
    job: &Job,
    state: Option<&State>,
    twin: Option<&Job>,
    outcome: &Outcome,
) {
    let mut nothing = Report::default();
    let (report, status, error, skipped_because) = match outcome {
        Outcome::Done(report) => match report.skipped_because.as_deref() {
            None => (&**report, json!(report.status), None, None),
            cause => (&**report, json!("skipped"), None, cause),
        },
        Outcome::NotAContainer => (&nothing, json!("skipped"), None, Some("not a container")),
        Outcome::Failed(error) => {
            nothing.diagnostics = match error.downcast_ref() {
                Some(Failure::Invalid(faults)) => faults.clone(),
                _ => vec![diagnostic(error)],
            };
            (&nothing, json!("failed"), Some(format!("{error:#}")), None)
        }
    };
    let line = Line {
        version: VERSION,
        input: job.source.name().into_owned(),
        pso: state.map(|state| state.name.as_str()).filter(|name| !name.is_empty()),
        permuted: job.variant.as_ref().map(|variant| Permuted {
            permutation: &variant.permutation,
            output: output(job).filter(|_| matches!(outcome, Outcome::Done(_))),
            identical_to: twin.map(|it| json!({ "index": it.permutation(), "output": output(it) })),
        }),
        status,
        warnings: &report.warnings,
        diagnostics: &report.diagnostics,
        error,
        skipped_because,
        hash: report.hash.as_deref(),
        instructions_before: report.instructions_before,
        instructions_after: report.instructions_after,
        resources: &report.resources,
        instrumentation: &report.instrumentation,
    };
    // JSON itself lets some control characters through, and the report may go to a terminal.
    lines.extend(printable(serde_json::to_string(&line).expect("a report is JSON")).bytes());
    lines.push(b'\n');
}

fn output(job: &Job) -> Option<String> {
    job.sink.path().map(|path| path.to_string_lossy().into_owned())
}

fn diagnostic(error: &anyhow::Error) -> Diagnostic {
    if let Some(Fatal(warning)) = error.downcast_ref() {
        return Diagnostic::new(Severity::Error, &warning.name, &warning.message)
            .at(warning.place.clone());
    }
    let name = error.downcast_ref().map_or("failed", Failure::name);
    Diagnostic::new(Severity::Error, name, format!("{error:#}"))
}

#[derive(serde::Serialize)]
struct Line<'a, Resources, Buffers> {
    version: u32,
    input: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pso: Option<&'a str>,
    #[serde(flatten)]
    permuted: Option<Permuted<'a>>,
    status: Value,
    warnings: &'a [String],
    diagnostics: &'a [Diagnostic],
    error: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    skipped_because: Option<&'a str>,
    hash: Option<&'a str>,
    instructions_before: Option<u32>,
    instructions_after: Option<u32>,
    resources: Resources,
    instrumentation: Buffers,
}

#[derive(serde::Serialize)]
struct Permuted<'a> {
    permutation: &'a Permutation,
    output: Option<String>,
    identical_to: Option<Value>,
}
