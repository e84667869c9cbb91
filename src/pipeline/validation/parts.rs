//! A container's parts, against its module.

use std::{iter, mem};

use rustc_hash::FxHashSet;

use crate::analysis::validation::rule::{Checked, fault, require};
use crate::analysis::validation::{Findings, declaration};
use crate::container::pipeline_state_sections::{DEPENDENCE, sections};
use crate::container::{FourCc, Part, RootSignature};
use crate::dxil::{Shader, Stage};
use crate::pipeline::bookkeeping;

/// The parts that follow from the module.
const DERIVED: [FourCc; 6] =
    [FourCc::SFI0, FourCc::ISG1, FourCc::OSG1, FourCc::PSG1, FourCc::PSV0, FourCc::RDAT];

/// Whether a shader of this stage may have the part.
fn belongs(name: FourCc, stage: Stage) -> bool {
    match name {
        FourCc::DXIL | FourCc::ILDB | FourCc::ILDN | FourCc::HASH | FourCc::SFI0 => true,
        FourCc::STAT | FourCc::RDEF | FourCc::PRIV => true,
        FourCc::RDAT | FourCc::VERS => stage == Stage::Library,
        FourCc::ISG1 | FourCc::OSG1 | FourCc::PSV0 | FourCc::RTS0 => stage != Stage::Library,
        FourCc::PSG1 => matches!(stage, Stage::Hull | Stage::Domain | Stage::Mesh),
        _ => false,
    }
}

/// Checks what writing a container keeps as it is: which parts there are, and the root signature.
pub fn check_kept(shader: &Shader<'_>, loses_root_signature: bool, findings: &mut Findings) {
    if !loses_root_signature && let Some(part) = shader.container().part(FourCc::RTS0) {
        findings.check(root_signature(shader, part), || declaration("part RTS0"));
    }
    let Ok(model) = shader.model() else { return };
    let mut seen = FxHashSet::default();
    for Part { name, .. } in shader.container().parts() {
        let mut check = || {
            require!(
                belongs(*name, model.stage),
                Part,
                "a {} shader has no such part",
                model.stage
            );
            require!(seen.insert(*name), Part, "the container has it twice");
            Ok(())
        };
        findings.check(check(), || declaration(format!("part {name}")));
    }
}

fn root_signature(shader: &Shader<'_>, part: &[u8]) -> Checked {
    let signature = RootSignature::parse(part).map_err(|error| fault!(RootSignature, "{error}"))?;
    signature.check().map_err(|error| fault!(RootSignature, "{error}"))?;
    if !shader.is_dxil() {
        return Ok(());
    }
    let gaps = shader.root_signature_gaps(&signature, &shader.inventory()?.resources)?;
    // The other gaps are for the runtime to find; Microsoft's validator lets them pass.
    let unbound = gaps.into_iter().filter(|(gap, _)| gap.need().is_some());
    let unbound: Vec<_> = unbound.map(|(_, sentence)| sentence).collect();
    require!(unbound.is_empty(), RootSignature, "{}", unbound.join("; "));
    Ok(())
}

/// Compares the parts with those that the module would get.
pub fn check_derived(shader: &mut Shader<'_>, findings: &mut Findings) {
    findings.check(header(shader), || declaration("part DXIL"));
    let hash = shader.container().shader_hash();
    findings.check(hash.map_err(|error| fault!(Part, "{error}")), || declaration("part HASH"));

    let found = shader.container().clone();
    let derived = bookkeeping::write_derived_parts(shader);
    let expected = mem::replace(shader.container_mut(), found);
    // Only !dx.viewIdState can be unreadable by now, which Microsoft's validator does not notice.
    if let Err(error) = derived {
        return findings.doubt(Err(error.into()), || declaration("the module"));
    }
    for name in DERIVED {
        if let Some(expected) = expected.part(name) {
            let checked = agrees(name, shader.container().part(name), expected);
            findings.check(checked, || declaration(format!("part {name}")));
        }
    }
}

fn header(shader: &Shader<'_>) -> Checked {
    let program =
        shader.container().program(FourCc::DXIL).map_err(|error| fault!(Part, "{error}"))?;
    let ((major, minor), own) = (program.shader_model, shader.model()?.version);
    require!(
        (major.into(), minor.into()) == (own.major, own.minor),
        Part,
        "its header says shader model {major}.{minor}, and its module {own}"
    );
    Ok(())
}

fn agrees(name: FourCc, found: Option<&[u8]>, expected: &[u8]) -> Checked {
    const ADVICE: &str = "--rewrite writes it anew";
    let Some(found) = found else {
        // A signature starts with its count of elements.
        let is_empty = matches!(name, FourCc::ISG1 | FourCc::OSG1) && expected.starts_with(&[0; 4]);
        require!(is_empty, Part, "it is missing; {ADVICE}");
        return Ok(());
    };
    if name != FourCc::PSV0 || found == expected {
        require!(found == expected, Part, "it does not match the module; {ADVICE}");
        return Ok(());
    }
    let read = |part| sections(part).map_err(|error| fault!(Part, "{error}; {ADVICE}"));
    for ((section, found), (_, expected)) in read(found)?.into_iter().zip(read(expected)?) {
        // A dependence beyond the last output means nothing, and so is not written again.
        let has_all = || {
            found.len() == expected.len() && iter::zip(&found, &expected).all(|(a, b)| a & b == *b)
        };
        require!(
            found == expected || (section == DEPENDENCE && has_all()),
            Part,
            "it differs from the module in the {section}; {ADVICE}"
        );
    }
    Ok(())
}
