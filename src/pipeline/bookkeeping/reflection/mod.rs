//! Reflection: `STAT`, a second module that has the names and layouts but none of the code.

mod import;
mod strip;

use import::Importer;
use inkwell::context::Context;
use rustc_hash::FxHashMap;
pub use strip::{retain_annotations, strip};

use crate::analysis::{Inventory, counters, signature_use};
use crate::container::{Container, FourCc, Program};
use crate::dxil::Shader;
use crate::dxil::fields::Fields;
use crate::dxil::resources::Resource;
use crate::llvm::{Metadata, io};
use crate::{Diagnostic, Error, Result};

const ENTRY_POINTS: &str = "dx.entryPoints";
const RESOURCES: &str = "dx.resources";
/// The named metadata that `STAT` repeats word for word.
const COPIED: [&str; 3] = ["dx.version", "dx.shaderModel", "dx.viewIdState"];

/// Makes `STAT` describe the module, or warns that it cannot.
pub fn update(shader: &mut Shader<'_>, inventory: &Inventory<'_>) {
    if shader.container().part(FourCc::RDEF).is_some() {
        let message = "the reflection of shader model 5 (RDEF) is kept as it was, and may be stale";
        shader.diagnose(Diagnostic::warning("stale-reflection", message));
    }
    if shader.container().part(FourCc::STAT).is_none() {
        return;
    }
    match updated_part(shader, inventory) {
        Ok(Some(part)) => shader.container_mut().set_part(FourCc::STAT, part),
        Ok(None) => {}
        Err(error) => {
            let message =
                format!("the reflection (STAT) is kept as it was, and may be stale: {error}");
            shader.diagnose(Diagnostic::warning("stale-reflection", message));
        }
    }
}

/// The new contents of the part; `None` if the old ones are still true.
fn updated_part(shader: &Shader<'_>, inventory: &Inventory<'_>) -> Result<Option<Vec<u8>>> {
    let program = shader.container().program(FourCc::STAT)?;
    // In the shader's context its types would be renamed, and reflection shows their names.
    let context = Context::create();
    let module = io::read_reflection(&context, program.bitcode)?;
    let mut reflection = Shader::new(&module, Container::default());
    let before = followed_metadata(&reflection);

    follow_resources(&mut reflection, shader, inventory)?;
    follow_entry_points(&mut reflection, shader, inventory)?;
    for name in COPIED {
        if let Some(node) = shader.module().named_operand(name, 0) {
            let copy = Importer::new(&reflection).metadata(node)?;
            reflection.module().set_named_operand(name, 0, copy);
        }
    }
    if reflection.module().named_operand(counters::NAME, 0).is_some() {
        let node = counters::count(shader, inventory).to_metadata(reflection.context());
        reflection.module().set_named_operand(counters::NAME, 0, node);
    }

    if followed_metadata(&reflection) == before {
        return Ok(None);
    }
    let bitcode = io::write_dxil(&module, &mut Vec::new())?;
    Ok(Some(Program { bitcode: &bitcode, ..program }.to_bytes()))
}

/// Equal nodes are one node, so comparing these tells whether anything changed.
fn followed_metadata<'ctx>(reflection: &Shader<'ctx>) -> Vec<Vec<Metadata<'ctx>>> {
    let names = COPIED.into_iter().chain([ENTRY_POINTS, RESOURCES, counters::NAME]);
    names.map(|name| reflection.module().named_metadata(name)).collect()
}

/// Lists the module's resources, each with the name and the annotated type that it had.
fn follow_resources<'ctx>(
    reflection: &mut Shader<'ctx>,
    shader: &Shader<'_>,
    inventory: &Inventory<'_>,
) -> Result<()> {
    let old = reflection.resources()?;
    let by_id: FxHashMap<_, _> = old.iter().map(|old| ((old.ty.class, old.id), old)).collect();
    let follow = |resource: &Resource<'_>| -> Result<Resource<'ctx>> {
        let class = resource.ty.class;
        let known = by_id.get(&(class, shader.original_id(class, resource.id)));
        let known = known.filter(|known| known.ty.kind == resource.ty.kind);
        let name = match known {
            Some(known) if resource.name.is_empty() => &known.name,
            _ => &resource.name,
        };
        let symbol = match known {
            Some(known) => known.symbol,
            None => resource.symbol.map(|s| Importer::new(reflection).undef(s.ty())).transpose()?,
        };
        let &Resource { id, binding, ty, .. } = resource;
        Ok(Resource {
            symbol,
            name: name.clone(),
            id,
            binding,
            ty,
            origin: known.and_then(|known| known.origin),
        })
    };
    let new = inventory.resources.iter().map(follow).collect::<Result<Vec<_>>>()?;
    if new == old { Ok(()) } else { reflection.set_resources(&new) }
}

fn follow_entry_points(
    reflection: &mut Shader<'_>,
    shader: &Shader<'_>,
    inventory: &Inventory<'_>,
) -> Result<()> {
    const RESOURCES_FIELD: usize = 3;
    let importer = Importer::new(reflection);
    let mut resources = reflection.module().named_operand(RESOURCES, 0);
    let mut records = Vec::new();
    for node in shader.module().named_metadata(ENTRY_POINTS) {
        let fields = Fields::of("an entry point", node)?;
        let fields = fields.map(|index| match index {
            RESOURCES_FIELD => Ok::<_, Error>(resources.take()),
            _ => fields.get(index).map(|field| importer.metadata(field)).transpose(),
        })?;
        records.push(Metadata::tuple(reflection.context(), fields));
    }
    if records.len() < reflection.module().named_metadata(ENTRY_POINTS).len() {
        reflection.module().erase_named_metadata(ENTRY_POINTS);
    }
    for (index, record) in (0..).zip(records) {
        reflection.module().set_named_operand(ENTRY_POINTS, index, record);
    }

    // Reflection has usage masks even where the module's validator is too old for them.
    if inventory.validator < (1, 5) && !inventory.model.is_library() {
        let measured = signature_use::measured(&inventory.entries[0]);
        let mut entry = reflection.entry_points()?.swap_remove(0);
        (entry.inputs, entry.outputs) = (measured.inputs, measured.outputs);
        entry.patch_constants = measured.patch_constants;
        reflection.update_entry_point(&entry);
    }
    Ok(())
}
