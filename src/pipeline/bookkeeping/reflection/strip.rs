//! Takes reflection out of a module, as DXC does for the `DXIL` part.

use rustc_hash::FxHashSet;

use crate::Result;
use crate::analysis::Inventory;
use crate::dxil::Shader;
use crate::llvm::{Metadata, Type, TypeKind, Value};

const ANNOTATIONS: &str = "dx.typeAnnotations";
/// The tag of the list that annotates structures; the other annotates functions.
const STRUCTURES: u32 = 0;

/// Removes the names of values and resources, and the annotations that only reflection reads.
/// Tells whether there were any.
pub fn strip(shader: &mut Shader<'_>) -> Result<bool> {
    let inventory = Inventory::of(shader)?;
    let mut changed = strip_value_names(shader);

    // A library exports its resources by name, and its linker lays out some of their types.
    let is_library = inventory.model.is_library();
    let is_laid_out_later = is_library && inventory.flags().has_minimum_precision();
    let mut needed = FxHashSet::default();
    if is_laid_out_later {
        for symbol in inventory.resources.iter().filter_map(|resource| resource.symbol) {
            let types = contained_types(symbol.ty());
            if types.iter().any(|&ty| changes_layout(ty)) {
                needed.extend(types);
            }
        }
    }
    let keeps_functions = is_laid_out_later || inventory.validator < (1, 5);
    changed |= retain_annotations(shader, |list, subject| match list {
        STRUCTURES => subject.is_some_and(|subject| needed.contains(&subject.ty())),
        _ => keeps_functions,
    });

    let mut resources = inventory.resources;
    if !is_library && resources.iter().any(|resource| !resource.name.is_empty()) {
        resources.iter_mut().for_each(|resource| resource.name.clear());
        shader.set_resources(&resources)?;
        changed = true;
    }
    Ok(changed)
}

/// Keeps the annotations for which `keep` holds, given the tag of their list and what they
/// annotate. Tells whether any went.
pub fn retain_annotations<'ctx>(
    shader: &Shader<'ctx>,
    keep: impl Fn(u32, Option<Value<'ctx>>) -> bool,
) -> bool {
    let old = shader.module().named_metadata(ANNOTATIONS);
    let filter = |&list: &Metadata<'ctx>| {
        let operands = list.as_tuple()?;
        let (&tag, pairs) = operands.split_first()?;
        let number = tag?.as_u32()?;
        let kept =
            pairs.chunks(2).filter(|pair| keep(number, pair[0].and_then(Metadata::as_value)));
        let kept: Vec<_> = [tag].into_iter().chain(kept.flatten().copied()).collect();
        (kept.len() > 1).then(|| Metadata::tuple(shader.context(), kept))
    };
    let new: Vec<_> = old.iter().filter_map(filter).collect();
    if new != old {
        shader.module().set_named_metadata(ANNOTATIONS, &new);
    }
    new != old
}

fn strip_value_names(shader: &Shader<'_>) -> bool {
    let mut changed = false;
    for block in shader.module().get_functions().flat_map(|function| function.get_basic_blocks()) {
        changed |= !block.get_name().is_empty();
        block.set_name("");
        for instruction in block.get_instructions() {
            if instruction.get_name().is_some_and(|name| !name.is_empty()) {
                changed |= instruction.set_name("").is_ok();
            }
        }
    }
    changed
}

/// A type and all that it points to or is made of.
fn contained_types(ty: Type<'_>) -> FxHashSet<Type<'_>> {
    let mut types = FxHashSet::default();
    let mut pending = vec![ty];
    while let Some(ty) = pending.pop() {
        if types.insert(ty) {
            match ty.kind() {
                TypeKind::Pointer(pointee) => pending.extend(pointee),
                TypeKind::Array(element, _) | TypeKind::Vector(element, _) => pending.push(element),
                TypeKind::Struct(fields) => pending.extend(fields),
                _ => {}
            }
        }
    }
    types
}

/// Whether a buffer stores the type otherwise than the module declares it.
fn changes_layout(ty: Type<'_>) -> bool {
    matches!(ty.kind(), TypeKind::Integer(..32) | TypeKind::Float(..32))
        || ty.struct_name().is_some_and(|name| name.starts_with("class.matrix."))
}
