//! A GPU tests depth before a pixel shader that has no side effects. Writing to the log is one, so
//! hidden pixels would run and report, unless the shader now asks for early tests.

use crate::Result;
use crate::analysis::Access;
use crate::dxil::resources::{Binding, Resource, ResourceClass};
use crate::dxil::{EntryPoint, Op, OutputStore, SemanticKind, Shader, Stage};

/// Asks for early tests wherever they give the same picture. `choice` is the option `early-depth`.
pub(super) fn keep(shader: &mut Shader<'_>, log: Binding, choice: Option<bool>) -> Result<()> {
    let entries = shader.entry_points_of(Stage::Pixel)?;
    if entries.is_empty() || choice == Some(false) {
        return Ok(());
    }
    shader.forget_analyses();
    let map = shader.resource_map()?;
    let is_log = |it: &Resource<'_>| it.ty.class == ResourceClass::Uav && it.binding == Some(log);
    let mut written = (map.resources().iter().zip(map.accesses()))
        .filter(|(_, access)| access.contains(Access::WRITE));
    if !matches!((written.next(), written.next()), (Some((only, _)), None) if is_log(only)) {
        return Ok(());
    }
    for mut entry in entries {
        if !decides_coverage(&entry) && (choice == Some(true) || is_opaque(&entry)) {
            entry.set_flags(entry.flags() | EntryPoint::EARLY_DEPTH_STENCIL);
            shader.update_entry_point(&entry);
        }
    }
    Ok(())
}

/// A shader that reads its coverage would see less of it after early tests.
fn decides_coverage(entry: &EntryPoint<'_>) -> bool {
    entry.outputs.iter().any(|output| output.semantic != SemanticKind::Target)
        || entry.calls().any(|call| matches!(call.op(), Op::Discard | Op::Coverage))
}

/// Whether alpha-to-coverage, which the shader does not show, would leave every sample covered.
fn is_opaque(entry: &EntryPoint<'_>) -> bool {
    let first_target = entry.outputs.iter().find(|output| output.semantic_indices.contains(&0));
    let stores = entry.calls().filter_map(|call| OutputStore::of(call).ok()?);
    stores
        .filter(|store| store.column == 3 && first_target.is_some_and(|it| it.id == store.element))
        .all(|alpha| alpha.value.as_f64().is_some_and(|alpha| alpha >= 1.0))
}
