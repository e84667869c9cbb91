//! Gathers faults, each with its place.

use super::rule::{Checked, Fault};
use crate::dxil::Shader;
use crate::{Diagnostic, Error, Place, Result, Severity};

/// How many errors, and how many warnings, are kept. Each one's place costs a walk of its function.
const MOST: usize = 20;

#[derive(Default)]
pub struct Findings {
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
}

impl FromIterator<Diagnostic> for Findings {
    fn from_iter<I: IntoIterator<Item = Diagnostic>>(errors: I) -> Self {
        Self { errors: Vec::from_iter(errors), warnings: Vec::new() }
    }
}

impl Findings {
    /// Records the fault, if there is one, of a rule that Microsoft's validator enforces.
    pub fn check<T>(&mut self, checked: Checked<T>, place: impl FnOnce() -> Place) -> Option<T> {
        checked.map_err(|fault| add(&mut self.errors, Severity::Error, fault, place)).ok()
    }

    /// Records a fault of such a rule.
    pub fn add(&mut self, fault: Fault, place: impl FnOnce() -> Place) {
        self.check::<()>(Err(fault), place);
    }

    /// Records a fault that Microsoft's validator lets pass, as a warning.
    pub fn doubt(&mut self, checked: Checked, place: impl FnOnce() -> Place) {
        checked.unwrap_or_else(|fault| add(&mut self.warnings, Severity::Warning, fault, place));
    }

    pub fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    /// Fails with the errors, or hands the warnings to the shader's user.
    pub fn conclude(self, shader: &mut Shader<'_>) -> Result<()> {
        if self.has_errors() {
            return Err(Error::Invalid(self.errors));
        }
        self.warnings.into_iter().for_each(|warning| shader.diagnose(warning));
        Ok(())
    }
}

fn add(list: &mut Vec<Diagnostic>, severity: Severity, fault: Fault, at: impl FnOnce() -> Place) {
    if list.len() < MOST {
        let diagnostic = Diagnostic::new(severity, fault.rule.into(), fault.message).at(at());
        if !list.contains(&diagnostic) {
            list.push(diagnostic);
        }
    }
}

/// The place of something that is no instruction, such as `!dx.version` or `part PSV0`.
pub fn declaration(what: impl ToString) -> Place {
    Place { declaration: Some(what.to_string()), ..Place::default() }
}
