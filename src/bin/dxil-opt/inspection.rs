//! `--reflect`, `--root-signature` and `--set-root-signature`.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use dxil_opt::analysis::Reflection;
use dxil_opt::container::RootSignature;
use dxil_opt::container::root_signature::Version;
use dxil_opt::runner::Limits;
use dxil_opt::{Diagnostic, Report, Severity, printable};

use crate::files::Source;

/// What goes to standard output about each input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Question {
    Reflection,
    RootSignature,
}

impl Question {
    /// Fails an input that has no answer, and notes what an answer cannot say.
    pub fn check(self, report: &mut Report, is_batch: bool) -> Result<()> {
        let Some(it) = report.reflection.as_ref().filter(|_| self == Self::RootSignature) else {
            return Ok(());
        };
        let has_one = it.root_signature.is_some() || !it.named_root_signatures.is_empty();
        ensure!(has_one || is_batch, "the shader has no root signature");
        if let Some(version) = it.root_signature_version.as_ref().filter(|it| *it != "1.1") {
            let message = format!("the root signature has version {version}, which the text omits");
            report.diagnostics.push(Diagnostic::new(
                Severity::Note,
                "root-signature-version",
                message,
            ));
        }
        Ok(())
    }

    /// Whole lines.
    pub fn answer(self, source: &Source, reflection: &Reflection, is_batch: bool) -> String {
        if self == Self::Reflection {
            let line = Line { input: &source.name(), reflection };
            return printable(serde_json::to_string(&line).expect("reflection is JSON")) + "\n";
        }
        let own = reflection.root_signature.iter().map(|text| (None, text));
        let named = reflection.named_root_signatures.iter().map(|(name, text)| (Some(name), text));
        let count = own.len() + named.len();
        let entry = |(name, text): (Option<&String>, &String)| {
            let input = is_batch.then(|| source.to_string());
            let heading = Vec::from_iter(input.into_iter().chain(name.map(printable))).join(": ");
            if is_batch || count > 1 {
                format!("// {heading}\n{text}\n")
            } else {
                format!("{text}\n")
            }
        };
        own.chain(named).map(entry).collect()
    }
}

#[derive(serde::Serialize)]
struct Line<'a> {
    input: &'a str,
    #[serde(flatten)]
    reflection: &'a Reflection,
}

/// The file for [`Settings::root_signature`](dxil_opt::Settings::root_signature). Each worker reads
/// it again; reading it here makes a mistake a wrong call.
pub fn root_signature_file(
    path: &Path,
    version: Option<Version>,
    limits: Limits,
) -> Result<Vec<u8>> {
    let source = Source::File(path.to_owned());
    let read = || {
        let file = source.read(limits)?;
        let mut signature = RootSignature::from_file(&file)?;
        signature.check()?;
        let Some(version) = version else { return Ok(file) };
        let least = signature.least_version();
        ensure!(least <= version, "its flags need version {least}, not {version}");
        signature.version = version;
        Ok(signature.to_container())
    };
    read().with_context(|| source.to_string())
}
