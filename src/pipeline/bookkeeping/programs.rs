//! The parts that hold the module, `DXIL` and `ILDB`, and those that identify it.

use inkwell::context::Context;

use super::{Strip, dead_declarations, reflection};
use crate::container::{Container, FourCc, Program, ShaderHash};
use crate::dxil::{Shader, Version};
use crate::llvm::io;
use crate::{Diagnostic, Result};

/// Removes what `strip` names from a container whose shader is otherwise unchanged, and signs it.
/// Returns `None` if there is nothing to remove.
///
/// The module is written again only if it holds reflection that is to go.
pub fn strip_container(
    mut container: Container,
    strip: Strip,
    warnings: &mut Vec<String>,
) -> Result<Option<Vec<u8>>> {
    let lost_parts = container.strip(strip);
    if strip.contains(Strip::REFLECTION) {
        let context = Context::create();
        let module =
            io::read_bitcode(&context, container.program(FourCc::DXIL)?.bitcode, warnings)?;
        let mut shader = Shader::new(&module, container.clone());
        if reflection::strip(&mut shader)? {
            let debug_program = container.program(FourCc::ILDB).ok();
            write(&mut shader, debug_program.map(|program| program.bitcode))?;
            warnings.append(&mut shader.notes().warnings);
            return Ok(Some(shader.container().to_bytes()));
        }
    }
    Ok(lost_parts.then(|| container.to_bytes()))
}

/// Strips the module's debug info. Returns its bitcode from before, if `ILDB` is to hold that.
pub fn split_debug_info(
    shader: &mut Shader<'_>,
    has_debug_info: bool,
    strip: Strip,
) -> Result<Option<Vec<u8>>> {
    if !has_debug_info {
        if shader.container_mut().remove_part(FourCc::ILDB).is_some() {
            let message = "dropped the embedded debug info (ILDB): the module has none";
            shader.diagnose(Diagnostic::warning("dropped-part", message));
        }
        return Ok(None);
    }
    let debug_bitcode = (!strip.contains(Strip::DEBUG)).then(|| bitcode(shader)).transpose()?;
    io::strip_debug_info(shader.module());
    dead_declarations::remove(shader)?;
    Ok(debug_bitcode)
}

/// Whether the input's `DXIL` part left reflection to the other parts, as it does by default.
pub fn lacks_reflection(shader: &Shader<'_>) -> bool {
    // With no such part there is no `STAT` either, so the module has to keep its reflection.
    let Ok(program) = shader.container().program(FourCc::DXIL) else { return false };
    let context = Context::create();
    let module = io::read_bitcode(&context, program.bitcode, &mut Vec::new());
    // Text carries only the part's header.
    !module.is_ok_and(|module| {
        reflection::strip(&mut Shader::new(&module, Container::default())).is_ok_and(|held| held)
    })
}

/// Writes the module to `DXIL`, `debug_bitcode` to `ILDB`, and their hash.
pub fn write(shader: &mut Shader<'_>, debug_bitcode: Option<&[u8]>) -> Result<()> {
    let bitcode = bitcode(shader)?;
    let (model, dxil) = (shader.model()?, shader.dxil_version()?);
    let validator = shader.validator_version()?;
    let pair = |version: Version| (version.major as u8, version.minor as u8);
    let program = |bitcode| Program {
        shader_kind: model.stage as u16,
        shader_model: pair(model.version),
        dxil_version: pair(dxil),
        bitcode,
    };

    let container = shader.container_mut();
    let is_new = container.part(FourCc::DXIL).is_none();
    let mut is_changed = !container.program(FourCc::DXIL).is_ok_and(|old| old.bitcode == bitcode);
    let old_hash = container.shader_hash()?;
    let allows_hash = !(Version::new(1, 0)..Version::new(1, 5)).contains(&validator);
    if old_hash.is_some() || (is_new && allows_hash) {
        let source = debug_bitcode.filter(|_| old_hash.is_some_and(|hash| hash.includes_source));
        let hash = ShaderHash::of(source.unwrap_or(&bitcode), source.is_some());
        is_changed |= old_hash != Some(hash);
        container.set_part(FourCc::HASH, hash.to_bytes());
    }
    container.set_part(FourCc::DXIL, program(&bitcode).to_bytes());
    if let Some(debug_bitcode) = debug_bitcode {
        container.set_part(FourCc::ILDB, program(debug_bitcode).to_bytes());
    }
    if is_changed && container.part(FourCc::ILDN).is_some() {
        let name = container.pdb_name().ok().flatten().unwrap_or_default();
        let message = format!("the separate PDB `{name}` (ILDN) no longer matches the shader");
        shader.diagnose(Diagnostic::warning("stale-pdb", message));
    }
    Ok(())
}

fn bitcode(shader: &mut Shader<'_>) -> Result<Vec<u8>> {
    let mut warnings = Vec::new();
    let bitcode = io::write_dxil(shader.module(), &mut warnings)?;
    for warning in warnings {
        shader.diagnose(Diagnostic::warning("lost-debug-info", warning));
    }
    Ok(bitcode)
}
