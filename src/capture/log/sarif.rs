//! The findings as SARIF 2.1.0, which CI services and editors read.

use std::collections::BTreeSet;
use std::io::{self, Write};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::manifest::ShaderEntry;
use super::results::{Decoded, Finding, Origin};
use super::site::Location;
use crate::capture::write_json;

const NOT_IN_A_PATH: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

impl Decoded<'_> {
    /// Writes the findings as a SARIF log.
    pub fn write_sarif(&self, out: impl Write) -> io::Result<()> {
        let checks: BTreeSet<_> = self.findings.iter().map(|finding| finding.check).collect();
        let rules: Vec<_> = checks.iter().map(|check| json!({ "id": check })).collect();
        let notes = [("warning", &self.warnings), ("error", &self.errors)];
        let notes = notes.into_iter().flat_map(|(level, texts)| {
            texts.iter().map(move |text| json!({ "level": level, "message": message(text) }))
        });
        let driver =
            json!({ "name": "dxil-opt", "version": env!("CARGO_PKG_VERSION"), "rules": rules });
        let run = json!({
            "tool": { "driver": driver },
            "invocations": [{
                "executionSuccessful": self.errors.is_empty(),
                "toolExecutionNotifications": Value::from_iter(notes),
            }],
            "columnKind": "unicodeCodePoints",
            "results": Value::from_iter(self.findings.iter().map(result)),
        });
        let schema = "https://json.schemastore.org/sarif-2.1.0.json";
        write_json(out, &json!({ "$schema": schema, "version": "2.1.0", "runs": [run] }))
    }
}

fn result(finding: &Finding<'_>) -> Value {
    let Origin { shader, place, tag } = finding.origin;
    let own = || location(shader, place.location.as_ref(), &place.function);
    let callers = (place.inlined_at.iter())
        .map(|caller| location(shader, Some(&caller.location), &caller.function));
    let frames = [own()].into_iter().chain(callers).map(|it| json!({ "location": it }));
    let related = finding.related.iter().zip(0..).map(|(other, id): (_, u32)| {
        let mut related = location(shader, other.location.as_ref(), &other.function);
        related["id"] = id.into();
        related
    });
    json!({
        "ruleId": finding.check,
        "level": finding.harm.level(),
        "message": message(&finding.message),
        "locations": [own()],
        "relatedLocations": Value::from_iter(related),
        "stacks": [{ "frames": Value::from_iter(frames) }],
        "occurrenceCount": finding.count.max(1),
        "properties": { "shader": shader.shader, "invocation": finding.invocation, "tag": tag },
    })
}

/// In SARIF's messages, brackets make links.
fn message(text: &str) -> Value {
    json!({ "text": text.replace("](", "\\](") })
}

fn location(shader: &ShaderEntry, source: Option<&Location>, function: &str) -> Value {
    let file = source.map_or(&shader.shader, |source| &source.file);
    let mut physical = json!({ "artifactLocation": { "uri": uri(file) } });
    if let Some(source) = source {
        let line = shader.source_line(source);
        let bytes = source.column.saturating_sub(1) as usize;
        let before = line.and_then(|line| line.get(..bytes)).map_or(bytes, |it| it.chars().count());
        physical["region"] = json!({ "startLine": source.line, "startColumn": before + 1 });
        if let Some(line) = line {
            physical["contextRegion"] =
                json!({ "startLine": source.line, "snippet": { "text": line } });
        }
    }
    json!({
        "physicalLocation": physical,
        "logicalLocations": [{ "name": function, "kind": "function" }],
    })
}

/// The path is the compiler's, from whichever system that ran on.
fn uri(path: &str) -> String {
    let path = path.replace('\\', "/");
    let encoded = |path| utf8_percent_encode(path, NOT_IN_A_PATH);
    match path.as_bytes() {
        [drive, b':', b'/', ..] if drive.is_ascii_alphabetic() => {
            format!("file:///{}{}", &path[..2], encoded(&path[2..]))
        }
        [b'/', b'/', ..] => format!("file:{}", encoded(&path)),
        [b'/', ..] => format!("file://{}", encoded(&path)),
        _ => encoded(path.trim_start_matches("./")).to_string(),
    }
}
