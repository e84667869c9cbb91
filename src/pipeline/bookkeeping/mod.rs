//! Keeps a module's summaries, and the container's parts, in step with the code.
//!
//! It writes what [`crate::analysis`] derives from the module as it stands, never what a pass says
//! it did, and by the rules of the validator version that the module names: the validator derives
//! the same things and compares.

mod dead_declarations;
mod library;
mod metadata_parts;
mod programs;
mod reflection;
mod stage_parts;

pub use metadata_parts::adopt_metadata_parts;
pub use programs::strip_container;

use crate::Result;
use crate::analysis::{dependence, signature_use};
use crate::container::FourCc;
pub use crate::container::Strip;
use crate::dxil::Shader;

/// What may have happened to a module since a validator accepted it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Edits {
    Any,
    /// Code was added that no output depends on.
    OnlyObserving,
}

/// Brings up to date what a module says about itself: it drops unused declarations, and
/// recomputes the shader flags, the signatures' masks and the size of `dx.viewIdState`.
///
/// A module that is not compiled DXIL is left alone.
pub fn update_module(shader: &mut Shader<'_>, edits: Edits) -> Result<()> {
    if !shader.is_dxil() {
        return Ok(());
    }
    dead_declarations::remove(shader)?;

    let (inventory, needs) = (shader.inventory()?, shader.needs()?);
    for (index, declared) in inventory.entries.iter().enumerate() {
        let mut entry = signature_use::recorded(declared, &inventory);
        if index == 0 {
            entry.set_flags(needs.flags.bits());
        }
        if entry != *declared {
            shader.update_entry_point(&entry);
        }
    }

    let resources = needs.mark_64_bit_atomics(&inventory);
    if resources != inventory.resources {
        shader.set_resources(&resources)?;
    }
    let only_observed = edits == Edits::OnlyObserving;
    if let Some(words) = dependence::revised_state(shader, &inventory, needs.flags, only_observed)?
    {
        shader.set_dependences(&words);
    }
    Ok(())
}

/// Writes a signed container whose parts agree with the module. Parts that do not depend on the
/// module are kept, and those that a shader needs are made if the input had none.
///
/// Call [`update_module`] first if the module changed. With `has_debug_info` the module is
/// written to `ILDB`, and then loses its debug info to become the `DXIL` part.
pub fn write_container(
    shader: &mut Shader<'_>,
    has_debug_info: bool,
    strip: Strip,
) -> Result<Vec<u8>> {
    adopt_metadata_parts(shader)?;
    shader.container_mut().strip(strip);
    let debug_bitcode = programs::split_debug_info(shader, has_debug_info, strip)?;

    let inventory = shader.inventory()?;
    write_derived_parts(shader)?;
    reflection::update(shader, &inventory);

    if strip.contains(Strip::REFLECTION) || (has_debug_info && programs::lacks_reflection(shader)) {
        reflection::strip(shader)?;
    }
    programs::write(shader, debug_bitcode.as_deref())?;
    Ok(shader.container().to_bytes())
}

/// Sets the parts that the runtime reads instead of the module.
pub fn write_derived_parts(shader: &mut Shader<'_>) -> Result<()> {
    let inventory = shader.inventory()?;
    let features = inventory.flags().features();
    shader.container_mut().set_part(FourCc::SFI0, features.to_le_bytes().into());
    if inventory.model.is_library() {
        library::write_runtime_data(shader, &inventory)
    } else {
        stage_parts::write(shader, &inventory)
    }
}
