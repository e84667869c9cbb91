//! Keeps a module's summaries, and the container's parts, in step with the code.
//!
//! Everything is derived from the module as it stands, never from what a pass says it did, and
//! by the rules of the validator version that the module names: the validator derives the same
//! things and compares.

mod dead_declarations;
mod flags;
mod inventory;
mod library;
mod memory;
mod metadata_parts;
mod needs;
mod programs;
mod reflection;
mod signature_masks;
mod stage_parts;
mod stage_state;
mod view_state;

use inventory::Inventory;
pub use metadata_parts::adopt_metadata_parts;
pub use programs::strip_container;

use crate::Result;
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

    let inventory = Inventory::of(shader)?;
    let needs = needs::ModuleNeeds::of(shader, &inventory)?;
    let mut entries = inventory.entries.clone();
    entries[0].set_flags(needs.flags.bits());
    for (entry, original) in entries.iter_mut().zip(&inventory.entries) {
        signature_masks::update(entry, &inventory);
        if entry != original {
            shader.update_entry_point(entry);
        }
    }

    let resources = needs.mark_64_bit_atomics(&inventory);
    if resources != inventory.resources {
        shader.set_resources(&resources)?;
    }
    view_state::update(shader, &inventory, needs.flags, edits)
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

    let inventory = Inventory::of(shader)?;
    let features = inventory.flags().features();
    shader.container_mut().set_part(FourCc::SFI0, features.to_le_bytes().into());
    if inventory.model.is_library() {
        library::write_runtime_data(shader, &inventory)?;
    } else {
        stage_parts::write(shader, &inventory)?;
    }
    reflection::update(shader, &inventory);

    if strip.contains(Strip::REFLECTION) || (has_debug_info && programs::lacks_reflection(shader)) {
        reflection::strip(shader)?;
    }
    programs::write(shader, debug_bitcode.as_deref())?;
    Ok(shader.container().to_bytes())
}
