//! Reflection: `STAT`, a second module that has the names and layouts but none of the code.

mod import;
mod strip;

use import::Importer;
use inkwell::context::Context;
use rustc_hash::FxHashMap;
pub use strip::{retain_annotations, strip};

use crate::analysis::{Inventory, counters, signature_use};
use crate::bitcode::graft::{Graft, Node};
use crate::container::{FourCc, Program};
use crate::dxil::Shader;
use crate::dxil::fields::Fields;
use crate::dxil::resources::ResourceClass;
use crate::llvm::{Metadata, io};
use crate::{Diagnostic, Result};

const ENTRY_POINTS: &str = "dx.entryPoints";
const RESOURCES: &str = "dx.resources";
/// The named metadata that `STAT` repeats word for word.
const COPIED: [&str; 3] = ["dx.version", "dx.shaderModel", "dx.viewIdState"];

// In a resource's record.
const ID_FIELD: usize = 0;
const SYMBOL_FIELD: usize = 1;
const NAME_FIELD: usize = 2;
const KIND_FIELD: usize = 6;

/// Makes `STAT` describe the module, or warns that it cannot.
pub fn update<'ctx>(shader: &mut Shader<'ctx>, inventory: &Inventory<'ctx>) {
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
///
/// Most of it is layouts that never change, so it goes through LLVM only when a graft cannot do.
fn updated_part<'ctx>(
    shader: &Shader<'ctx>,
    inventory: &Inventory<'ctx>,
) -> Result<Option<Vec<u8>>> {
    let program = shader.container().program(FourCc::STAT)?;
    let mut reflection = follow(program.bitcode, shader, inventory)?;
    let declared;
    if !reflection.missing_functions.is_empty() {
        declared = through_llvm(program.bitcode, &reflection.missing_functions)?;
        reflection = follow(&declared, shader, inventory)?;
    }
    let Some(mut bitcode) = reflection.target.finish() else { return Ok(None) };
    if reflection.target.has_outgrown_its_abbreviations() {
        bitcode = through_llvm(&bitcode, &[])?;
    }
    Ok(Some(Program { bitcode: &bitcode, ..program }.to_bytes()))
}

/// Encodes the module anew, with more functions declared.
fn through_llvm(bitcode: &[u8], functions: &[String]) -> Result<Vec<u8>> {
    // In the shader's context its types would be renamed, and reflection shows their names.
    let context = Context::create();
    let module = io::read_reflection(&context, bitcode)?;
    for name in functions {
        module.add_function(name, context.void_type().fn_type(&[], false), None);
    }
    io::write_dxil(&module, &mut Vec::new())
}

fn follow<'a, 'ctx>(
    bitcode: &'a [u8],
    shader: &Shader<'ctx>,
    inventory: &Inventory<'ctx>,
) -> Result<Importer<'a, 'ctx>> {
    let mut reflection = Importer::new(Graft::open(bitcode)?);
    let resources = follow_resources(&mut reflection, shader)?;
    follow_entry_points(&mut reflection, shader, inventory, resources)?;
    let copied = COPIED.map(|name| (name, shader.module().named_operand(name, 0)));
    let counts = reflection.target.named(counters::NAME);
    let counts = counts.map(|_| counters::count(shader, inventory).to_metadata(shader.context()));
    for (name, node) in copied.into_iter().chain([(counters::NAME, counts)]) {
        if let Some(copy) = reflection.metadata(node)? {
            reflection.target.set_named(name, &[copy]);
        }
    }
    Ok(reflection)
}

/// Lists the module's resources, each with the name and the annotated type that it had.
fn follow_resources<'ctx>(
    reflection: &mut Importer<'_, 'ctx>,
    shader: &Shader<'ctx>,
) -> Result<Option<Node>> {
    let old = reflection.target.named(RESOURCES).and_then(|nodes| nodes.first().copied());
    let old = reflection.target.operands(old);
    let new = Fields::of("the resources", shader.module().named_operand(RESOURCES, 0))?;
    let mut lists = Vec::new();
    for class in ResourceClass::ALL {
        let known = reflection.target.operands(old.get(class as usize).copied().flatten());
        let known = known.into_iter().map(|record| reflection.target.operands(record));
        let known = known.filter_map(|fields| Some(((*fields.get(ID_FIELD)?)?, fields))).collect();
        let records = Fields::of("a list of resources", new.get(class as usize))?;
        let records = records.map(|index| {
            let record = Fields::of("a resource", records.get(index))?;
            follow_resource(reflection, shader, class, &record, &known).map(Some)
        })?;
        lists.push((!records.is_empty()).then(|| reflection.target.tuple(&records)));
    }
    let node = lists.iter().any(Option::is_some).then(|| reflection.target.tuple(&lists));
    reflection.target.set_named(RESOURCES, node.as_slice());
    Ok(node)
}

/// `known` has the fields of the class's old records, by their ids.
fn follow_resource<'ctx>(
    reflection: &mut Importer<'_, 'ctx>,
    shader: &Shader<'ctx>,
    class: ResourceClass,
    record: &Fields<'ctx>,
    known: &FxHashMap<Node, Vec<Option<Node>>>,
) -> Result<Node> {
    let original =
        Metadata::u32(shader.context(), shader.original_id(class, record.u32(ID_FIELD)?));
    let known = reflection.metadata(Some(original))?.and_then(|id| known.get(&id));
    let has_kind = matches!(class, ResourceClass::Srv | ResourceClass::Uav);
    let kind = reflection.metadata(record.get(KIND_FIELD))?;
    let known = known.filter(|known| !has_kind || known.get(KIND_FIELD) == Some(&kind));
    let old = |index: usize| known.and_then(|known| known.get(index).copied());
    let is_stripped = record.string(NAME_FIELD)?.is_empty();
    let fields = record.map(|index| match (index, old(index)) {
        (SYMBOL_FIELD, Some(symbol)) => Ok(symbol),
        (SYMBOL_FIELD, None) => {
            let symbol = record.get(index).and_then(Metadata::as_value);
            symbol.map(|symbol| reflection.undef(symbol.ty())).transpose()
        }
        (NAME_FIELD, Some(name)) if is_stripped => Ok(name),
        _ => reflection.metadata(record.get(index)),
    })?;
    Ok(reflection.target.tuple(&fields))
}

fn follow_entry_points<'ctx>(
    reflection: &mut Importer<'_, 'ctx>,
    shader: &Shader<'ctx>,
    inventory: &Inventory<'ctx>,
    mut resources: Option<Node>,
) -> Result<()> {
    const RESOURCES_FIELD: usize = 3;
    let mut nodes = shader.module().named_metadata(ENTRY_POINTS);
    // Reflection has usage masks even where the module's validator is too old for them.
    if inventory.validator < (1, 5) && !inventory.model.is_library() {
        nodes[0] = signature_use::measured(&inventory.entries[0]).to_metadata(None);
    }
    let mut records = Vec::new();
    for node in nodes {
        let fields = Fields::of("an entry point", node)?;
        let fields = fields.map(|index| match index {
            RESOURCES_FIELD => Ok(resources.take()),
            _ => reflection.metadata(fields.get(index)),
        })?;
        records.push(reflection.target.tuple(&fields));
    }
    reflection.target.set_named(ENTRY_POINTS, &records);
    Ok(())
}
