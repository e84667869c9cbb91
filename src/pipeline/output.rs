//! Writes a shader in the form that was asked for.

use super::bookkeeping::Edits;
use super::input::Input;
use super::{Emit, Settings, bookkeeping};
use crate::container::{self, Checksum, FourCc, RootSignature, Strip};
use crate::dxil::Shader;
use crate::dxil::pointees::Pointees;
use crate::llvm::io;
use crate::pass::Outcome;
use crate::{Diagnostic, Error, Result, text};

/// The parts that say nothing which the module does not.
const DERIVED_PARTS: [FourCc; 8] = [
    FourCc::DXIL,
    FourCc::ILDB,
    FourCc::SFI0,
    FourCc::ISG1,
    FourCc::OSG1,
    FourCc::PSG1,
    FourCc::PSV0,
    FourCc::HASH,
];

/// Returns the bytes, and `outcome` as rewriting or stripping a container leaves it.
pub fn write(
    shader: &mut Shader<'_>,
    input: &Input<'_>,
    outcome: Outcome,
    edits: Edits,
    settings: &Settings,
) -> Result<(Vec<u8>, Outcome)> {
    let needs_update = outcome == Outcome::Changed || settings.rewrite;
    let is_root_signature = !shader.is_dxil() && shader.container().is_root_signature();
    let is_as_read = input.container() == Some(shader.container());
    let bytes = match (settings.emit, input) {
        (Emit::Nothing, _) => Vec::new(),
        (Emit::RootSignature, _) => RootSignature::from_container(shader.container())
            .map_err(|error| Error::Refused(error.to_string()))?
            .to_container(),
        (Emit::Bitcode, _) if is_root_signature => {
            return Err(Error::Refused("a root signature has no bitcode".into()));
        }
        (Emit::Container, _) if is_root_signature && (needs_update || !is_as_read) => {
            shader.container().to_bytes()
        }
        (Emit::Container, Input::Container { bytes, .. }) if is_root_signature => {
            as_read(bytes, settings)?
        }
        (Emit::Container, Input::Container { bytes: original, checksum, .. }) => {
            let mut bytes = if needs_update {
                rebuild(shader, edits, settings.strip)?
            } else {
                copy(shader, is_as_read.then_some(original), *checksum, settings)?
            };
            if *checksum == Checksum::Signed {
                // A later validator signed it, so its model is a preview no more.
                container::sign_preview(&mut bytes);
            }
            bytes
        }
        // Text may have been edited by hand, so its summaries cannot be trusted either.
        (Emit::Container, _) => rebuild(shader, edits, settings.strip)?,
        (Emit::Text, _) => {
            finish_module(shader, needs_update.then_some(edits), settings.strip)?;
            shader.embed_parts()?;
            Pointees::of(shader).put(shader.module());
            text::print(shader.module()).into_bytes()
        }
        (Emit::Bitcode, _) => {
            finish_module(shader, needs_update.then_some(edits), settings.strip)?;
            bare_bitcode(shader)?
        }
    };
    let differs = matches!((settings.emit, input),
        (Emit::Container, Input::Container { bytes: original, .. }) if bytes != *original);
    Ok((bytes, outcome.max(Outcome::changed_if(differs))))
}

fn update(shader: &mut Shader<'_>, edits: Edits) -> Result<()> {
    if edits == Edits::Any {
        shader.verify()?;
    }
    bookkeeping::update_module(shader, edits)
}

fn rebuild(shader: &mut Shader<'_>, edits: Edits, strip: Strip) -> Result<Vec<u8>> {
    if !shader.is_dxil() {
        return Err(Error::Refused(
            "cannot make a container: the module is not compiled DXIL (it has no !dx.shaderModel); \
             LLVM's own form, with llvm.dx.* intrinsics, can only be analysed and printed, with -S \
             or -disable-output"
                .into(),
        ));
    }
    update(shader, edits)?;
    let has_debug_info = shader.module().named_operand("llvm.dbg.cu", 0).is_some();
    bookkeeping::write_container(shader, has_debug_info, strip)
}

/// Writes a container whose module is unchanged. `original` is `None` if another part is not.
fn copy(
    shader: &mut Shader<'_>,
    original: Option<&[u8]>,
    checksum: Checksum,
    settings: &Settings,
) -> Result<Vec<u8>> {
    let (container, strip) = (shader.container().clone(), settings.strip);
    if let Some(stripped) =
        bookkeeping::strip_container(container, strip, &mut shader.notes().warnings)?
    {
        return Ok(stripped);
    }
    let Some(original) = original else { return Ok(shader.container().to_bytes()) };
    if checksum != Checksum::Signed && !settings.sign {
        let signed = shader.container().to_bytes();
        if !strip.is_empty() {
            return Ok(signed);
        }
        // A preview model's digest is as good as it can be.
        if !original.starts_with(&signed) {
            shader.diagnose(Diagnostic::warning(
                "unsigned",
                "nothing changed, so the output is no more signed than the input; --sign or --rewrite signs it",
            ));
        }
    }
    as_read(original, settings)
}

fn as_read(original: &[u8], settings: &Settings) -> Result<Vec<u8>> {
    let mut bytes = original.to_vec();
    if settings.sign {
        Checksum::sign(&mut bytes)?;
    }
    Ok(bytes)
}

fn finish_module(shader: &mut Shader<'_>, edits: Option<Edits>, strip: Strip) -> Result<()> {
    shader.container_mut().strip(strip);
    if strip.contains(Strip::DEBUG) {
        io::strip_debug_info(shader.module());
    }
    edits.map_or(Ok(()), |edits| update(shader, edits))
}

fn bare_bitcode(shader: &mut Shader<'_>) -> Result<Vec<u8>> {
    let has_subobjects = !shader.container().subobjects()?.is_empty();
    let is_lost =
        |name: &FourCc| !DERIVED_PARTS.contains(name) && (*name != FourCc::RDAT || has_subobjects);
    let lost: Vec<_> = shader
        .container()
        .parts()
        .iter()
        .map(|part| part.name)
        .filter(is_lost)
        .map(|name| name.to_string())
        .collect();
    if !lost.is_empty() {
        let message = format!("bare bitcode has no place for {}", lost.join(", "));
        shader.diagnose(Diagnostic::warning("dropped-part", message));
    }
    let mut warnings = Vec::new();
    let bitcode = io::write_dxil(shader.module(), &mut warnings)?;
    shader.notes().warnings.append(&mut warnings);
    Ok(bitcode)
}
