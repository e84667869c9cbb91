//! What `dxil_opt_decode_log` does.

use std::io::Write;

use crate::capture::log::{Decoded, Manifest};
use crate::{Error, Result};

pub struct DecodedLog {
    pub document: Vec<u8>,
    pub has_findings: bool,
    /// What the document lacks, if anything.
    pub errors: Option<String>,
}

pub fn decode_log(buffer: &[u8], lines: &[u8], format: &str) -> Result<DecodedLog> {
    let mut manifest = Manifest::default();
    let problem = manifest.read(lines).map(|problem| format!("the manifest: {problem}"));
    let mut decoded = Decoded::new(buffer, &manifest)
        .map_err(|error| Error::Parse(problem.clone().unwrap_or(error.to_string())))?;
    decoded.errors.splice(..0, problem);

    let mut document = Vec::new();
    let written = match format.to_ascii_lowercase().as_str() {
        "json" => decoded.write_json(&mut document),
        "sarif" => decoded.write_sarif(&mut document),
        "html" => decoded.write_html(&manifest, &mut document),
        "lcov" => decoded.write_lcov(&mut document),
        "text" => (decoded.warnings.iter().try_for_each(|it| writeln!(document, "warning: {it}")))
            .and_then(|()| write!(document, "{decoded}")),
        _ => {
            return Err(Error::Pipeline(format!(
                "the format must be json, sarif, html, lcov or text, not `{format}`"
            )));
        }
    };
    written.map_err(|error| Error::Refused(error.to_string()))?;
    let errors = (!decoded.errors.is_empty()).then(|| decoded.errors.join("\n"));
    Ok(DecodedLog { document, has_findings: !decoded.findings.is_empty(), errors })
}
