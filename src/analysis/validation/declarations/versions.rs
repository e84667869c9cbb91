//! The target, the versions, and the names of the module's metadata.

use crate::analysis::validation::findings::{Findings, declaration};
use crate::analysis::validation::rule::{Checked, require};
use crate::dxil::{Shader, ShaderModel, Stage, Version};

/// The minor number of the last shader model, DXIL and validator that these rules know.
const LATEST: u32 = 10;

const KNOWN_NAMES: [&str; 11] = [
    "dx.version",
    "dx.valver",
    "dx.shaderModel",
    "dx.entryPoints",
    "dx.resources",
    "dx.typeAnnotations",
    "dx.viewIdState",
    "dx.dxrPayloadAnnotations",
    "dx.targetTypes",
    "llvm.ident",
    "llvm.module.flags",
];

/// How the names start that go with the debug info, and so never reach the `DXIL` part.
const DEBUG_NAMES: [&str; 4] = ["llvm.dbg.", "dx.source.", "dx.binding.table", "dxil.debug."];

pub fn check(shader: &Shader<'_>, model: ShaderModel, findings: &mut Findings) {
    findings.check(target(shader), || declaration("target triple"));
    findings.check(shader_model(model), || declaration("!dx.shaderModel"));
    findings.check(dxil(shader, model), || declaration("!dx.version"));
    findings.check(validator(shader), || declaration("!dx.valver"));

    let has_debug_info = shader.module().named_operand("llvm.dbg.cu", 0).is_some();
    for name in shader.module().metadata_names() {
        findings.check(known(&name, has_debug_info), || declaration(format!("!{name}")));
    }
}

fn target(shader: &Shader<'_>) -> Checked {
    let triple = shader.module().get_triple();
    let triple = triple.as_str().to_string_lossy();
    require!(triple == "dxil-ms-dx", Version, "the target is `{triple}`, not `dxil-ms-dx`");
    Ok(())
}

fn shader_model(ShaderModel { stage, version }: ShaderModel) -> Checked {
    let first = match stage {
        Stage::Library => 1,
        Stage::Mesh | Stage::Amplification => 5,
        _ => 0,
    };
    require!(
        version.major == 6 && (first..=LATEST).contains(&version.minor),
        Version,
        "{stage} shaders have the models 6.{first} to 6.{LATEST}, not {version}"
    );
    Ok(())
}

fn dxil(shader: &Shader<'_>, model: ShaderModel) -> Checked {
    let (found, expected) = (shader.dxil_version()?, Version::new(1, model.version.minor));
    require!(
        found == expected,
        Version,
        "shader model {} goes with DXIL {expected}, not {found}",
        model.version
    );
    Ok(())
}

fn validator(shader: &Shader<'_>) -> Checked {
    let version = shader.validator_version()?;
    require!(
        version != Version::new(0, 0),
        Version,
        "the module is made for no validator (0.0), so it can be linked but not run"
    );
    require!(
        version.major == 1 && version.minor <= LATEST,
        Version,
        "the module is made for validator {version}; the known ones are 1.0 to 1.{LATEST}"
    );
    Ok(())
}

fn known(name: &str, has_debug_info: bool) -> Checked {
    // Text carries these, and a container never does.
    let is_carried = name.starts_with("dxil-opt.");
    let is_debug_info = has_debug_info && DEBUG_NAMES.iter().any(|start| name.starts_with(start));
    require!(
        KNOWN_NAMES.contains(&name) || is_carried || is_debug_info,
        Metadata,
        "DXIL has no such metadata"
    );
    Ok(())
}
