//! What a module declares in its metadata.

mod annotations;
mod packing;
mod resources;
mod semantics;
mod shapes;
mod signatures;
mod stages;
mod versions;

use std::rc::Rc;

use super::findings::{Findings, declaration};
use super::subject::Subject;
use crate::analysis::Inventory;
use crate::dxil::Shader;

/// The declarations, if they can be read at all.
pub fn read<'ctx>(shader: &Shader<'ctx>, findings: &mut Findings) -> Option<Rc<Inventory<'ctx>>> {
    let model =
        findings.check(shader.model().map_err(Into::into), || declaration("!dx.shaderModel"))?;
    versions::check(shader, model, findings);
    shapes::check(shader, model, findings);
    let culprit = || {
        let nodes = [
            (shader.validator_version().is_err(), "!dx.valver"),
            (shader.resources().is_err(), "!dx.resources"),
        ];
        declaration(
            nodes.iter().find(|(is_wrong, _)| *is_wrong).map_or("!dx.entryPoints", |it| it.1),
        )
    };
    findings.check(shader.inventory().map_err(Into::into), culprit)
}

pub fn check(subject: &Subject<'_, '_>, findings: &mut Findings) {
    for entry in subject.entries() {
        stages::check(subject, entry, findings);
        signatures::check(subject, entry, findings);
    }
    resources::check(subject, findings);
    annotations::check(subject, findings);
}
