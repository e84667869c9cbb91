//! The validator: the rules of DXIL that people and passes break.
//!
//! An error is only what Microsoft's validator rejects too, so its limits are followed even where
//! they are loose. What it lets pass although no compiler writes it is a warning.
//!
//! `declarations` checks the metadata, `code` the functions and their instructions, `calls` the
//! `dx.op` operations, and `summaries` what the pipeline derives itself when it writes a container.

mod calls;
mod code;
mod declarations;
mod findings;
pub(crate) mod rule;
mod subject;
mod summaries;

pub(crate) use findings::{Findings, declaration};
use rule::Rule;
use subject::Subject;

use crate::dxil::{Shader, Version};
use crate::{Diagnostic, Result, Severity};

impl Shader<'_> {
    /// Checks the module by LLVM's rules and, if it is DXIL for a validator, by those. A fault
    /// gives [`Error::Invalid`](crate::Error::Invalid), and what is doubtful becomes a warning.
    ///
    /// Flags and parts are left out, since writing brings them in step.
    pub fn validate(&mut self) -> Result<()> {
        self.forget_analyses();
        let findings = if self.is_meant_to_run() { check_module(self) } else { check_llvm(self) };
        findings.conclude(self)
    }

    /// LLVM's own form is not, and neither is a library that is only for the linker.
    pub(crate) fn is_meant_to_run(&self) -> bool {
        self.is_dxil() && self.validator_version().ok() != Some(Version::new(0, 0))
    }
}

/// The rules that writing a container cannot mend.
pub(crate) fn check_module(shader: &Shader<'_>) -> Findings {
    let mut findings = check_llvm(shader);
    if findings.has_errors() {
        return findings;
    }
    let Some(inventory) = declarations::read(shader, &mut findings) else { return findings };
    let subject = Subject::new(shader, inventory);
    declarations::check(&subject, &mut findings);
    code::check(&subject, &mut findings);
    calls::check(&subject, &mut findings);
    if !findings.has_errors() {
        code::check_needs(&subject, &mut findings);
    }
    findings
}

/// LLVM's own rules, which every other check relies on.
fn check_llvm(shader: &Shader<'_>) -> Findings {
    let fault = shader.verify().err().map(|error| of_llvm(&error.to_string(), "the module"));
    Findings::from_iter(fault)
}

/// A fault from LLVM's report: a sentence, and on the next line what that is about.
pub(crate) fn of_llvm(report: &str, otherwise: &str) -> Diagnostic {
    let mut lines = report.lines();
    let fault =
        Diagnostic::new(Severity::Error, Rule::LlvmIr.into(), lines.next().unwrap_or_default());
    fault.at(declaration(lines.next().map_or(otherwise, str::trim)))
}

/// The rules that hold by construction once the pipeline has updated the module.
pub(crate) fn check_summaries(shader: &Shader<'_>, findings: &mut Findings) {
    if let Ok(inventory) = shader.inventory() {
        summaries::check(&Subject::new(shader, inventory), findings);
    }
}
