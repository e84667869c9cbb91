//! Validates what a run is about to write.

mod parts;

use inkwell::context::Context;

use super::input::Input;
use super::{Emit, Settings, bookkeeping};
use crate::analysis::validation::rule::fault;
use crate::analysis::validation::{self, Findings, declaration};
use crate::container::{FourCc, Strip};
use crate::dxil::Shader;
use crate::llvm::io;
use crate::pass::Outcome;
use crate::{Error, Result};

/// Checks the result of the passes, if the settings or the form of the input ask for that.
pub fn check(
    shader: &mut Shader<'_>,
    input: &Input<'_>,
    outcome: Outcome,
    settings: &Settings,
) -> Result<()> {
    let is_container = input.container().is_some();
    let is_asked_for = settings.validate == Some(true);
    if !settings.validate.unwrap_or_else(|| !is_container && shader.is_meant_to_run()) {
        return Ok(());
    }
    let is_copied = is_container
        && outcome == Outcome::Unchanged
        && !settings.rewrite
        && !matches!(settings.emit, Emit::Text | Emit::Bitcode);

    let is_root_signature = shader.container().is_root_signature();
    let mut findings = match is_copied {
        _ if is_root_signature => Findings::default(),
        true => as_it_stands(shader)?,
        false => validation::check_module(shader),
    };
    if !findings.has_errors()
        && !is_copied
        && !is_root_signature
        && is_asked_for
        && settings.emit == Emit::Nothing
    {
        // Otherwise writing shows this.
        let written = io::write_dxil(shader.module(), &mut Vec::new());
        findings.check(written.map_err(|error| fault!(LlvmIr, "{error}")), || {
            declaration("the module")
        });
    }
    if !findings.has_errors() && settings.emit != Emit::Bitcode {
        parts::check_kept(shader, settings.strip.contains(Strip::ROOT_SIGNATURE), &mut findings);
    }
    findings.conclude(shader)
}

/// Makes a fault of what LLVM finds while it reads an input that is to be validated.
pub fn of_reading(error: Error, input: &Input<'_>, settings: &Settings) -> Error {
    let (report, place) = match (&error, input, settings.validate) {
        (Error::Parse(report), Input::Container { .. }, Some(true)) => (report, "part DXIL"),
        (Error::Malformed(report), Input::Text(_), None | Some(true)) => (report, "the module"),
        _ => return error,
    };
    Error::Invalid(vec![validation::of_llvm(report, place)])
}

/// Checks a container that is not rebuilt, whose flags and parts may therefore be stale.
fn as_it_stands(shader: &mut Shader<'_>) -> Result<Findings> {
    if shader.container().part(FourCc::ILDB).is_none() {
        return Ok(with_parts(shader));
    }
    // The module at hand is the one with debug info. It is the other that runs.
    let context = Context::create();
    let bitcode = shader.container().program(FourCc::DXIL)?.bitcode;
    let module = io::read_bitcode(&context, bitcode, &mut Vec::new())?;
    let mut stripped = Shader::new(&module, shader.container().clone());
    bookkeeping::adopt_metadata_parts(&mut stripped)?;
    let findings = with_parts(&mut stripped);
    let with_lines = findings.has_errors().then(|| validation::check_module(shader));
    Ok(with_lines.filter(Findings::has_errors).unwrap_or(findings))
}

fn with_parts(shader: &mut Shader<'_>) -> Findings {
    let mut findings = validation::check_module(shader);
    if !findings.has_errors() {
        validation::check_summaries(shader, &mut findings);
    }
    if !findings.has_errors() {
        parts::check_derived(shader, &mut findings);
    }
    findings
}
