//! Variables, functions, and the instructions that are LLVM's own.

mod attachments;
mod flow;
mod functions;
mod globals;
mod instructions;
mod pointers;
mod types;

use attachments::Attachments;
pub use functions::check_needs;
use types::Types;

use super::findings::Findings;
use super::subject::Subject;
use crate::llvm;

pub fn check(subject: &Subject<'_, '_>, findings: &mut Findings) {
    let mut types = Types::new(subject);
    let mut attachments = Attachments::new(subject);
    globals::check(subject, &mut types, findings);
    functions::check(subject, findings);
    flow::check(subject, findings);
    for instruction in subject.bodies().flat_map(llvm::instructions) {
        let checked = instructions::check(subject, &mut types, instruction);
        let place = || instruction.into();
        findings.check(checked.and_then(|()| attachments.check(instruction)), place);
        findings.doubt(instructions::doubt(instruction), place);
    }
}
