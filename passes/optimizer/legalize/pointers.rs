//! Pointers and resources that LLVM has merged or taken apart.

use inkwell::values::InstructionOpcode::{InsertValue, Load};
use rustc_hash::FxHashMap;

use super::merges::{is_merge, mirror, sources};
use crate::Result;
use crate::dxil::addressing::Address;
use crate::dxil::{Operands, Shader, unused};
use crate::llvm::optimizer::in_order;
use crate::llvm::{self, Sizes, Type, Value};
use crate::passes::optimizer::emit::{Emitter, basic, not_dxil, operand};

/// Turns each merge of pointers into one array into a merge of indices.
pub fn merge_indices(shader: &Shader<'_>) -> Result<()> {
    let is_wanted = |it: &Value<'_>| is_merge(*it) && it.address_space().is_some();
    if !shader.module().instructions().any(|it| is_wanted(&it)) {
        return Ok(());
    }
    let (emitter, sizes) = (Emitter::new(shader), Sizes::of(shader.module()));
    let word = shader.context().i32_type().into();
    let (mut indices, mut replaced) = (FxHashMap::default(), Vec::new());
    for merge in
        Vec::from_iter(shader.module().get_functions().flat_map(in_order).filter(is_wanted))
    {
        let addresses = Vec::from_iter(sources(merge).into_iter().map(|it| Address::of(it, sizes)));
        let Some(array) = addresses.first().map(|it| it.root).filter(|&it| !is_merge(it)) else {
            continue;
        };
        let elements = array.ty().pointee().and_then(|it| sizes.elements(it));
        let Some((element, stride)) = elements.filter(|it| it.1.count_ones() == 1) else {
            continue;
        };
        let is_element = |it: &Address<'_>| it.root == array && it.offset % stride == 0;
        if element.number_width().is_none() || !addresses.iter().all(is_element) {
            continue;
        }
        let index = mirror(&emitter, merge, word, &mut indices, &|source| {
            Ok(Address::of(source, sizes).build_index(emitter.after(source), stride)?.into())
        })?;
        let (array, index) = (basic(array)?.into_pointer_value(), basic(index)?.into_int_value());
        let pointer = llvm::build_path_pointer(emitter.after(merge), array, &[index])?;
        merge.replace_all_uses_with(emitter.cast_pointer(pointer.into(), merge.ty())?);
        replaced.push(merge);
    }
    unused::erase(replaced);
    Ok(())
}

/// Gives a merge of `i8*` the type of what it chooses between, such as two nodes' records.
pub fn type_merges(shader: &Shader<'_>) -> Result<()> {
    let (emitter, sizes) = (Emitter::new(shader), Sizes::of(shader.module()));
    let is_wanted = |it: &Value<'_>| {
        is_merge(*it) && it.ty().pointee().and_then(Type::integer_width) == Some(8)
    };
    let mut replaced = Vec::new();
    for merge in Vec::from_iter(shader.module().instructions().filter(is_wanted)) {
        let addresses = Vec::from_iter(sources(merge).into_iter().map(|it| Address::of(it, sizes)));
        let is_root = |it: &Address<'_>| it.offset == 0 && it.terms.is_empty();
        let whole = common(&addresses, |it| it.root.ty().pointee().filter(|_| is_root(it)));
        let Some(pointee) = whole.or_else(|| common(&addresses, Address::number_type)) else {
            continue;
        };
        let ty = pointee.pointer(merge.address_space().unwrap_or(0)).into();
        let typed = mirror(&emitter, merge, ty, &mut FxHashMap::default(), &|source| {
            let pointer = Address::of(source, sizes).build(emitter.after(source), pointee)?;
            emitter.cast_pointer(pointer.ok_or_else(|| not_dxil(source))?, ty)
        })?;
        merge.replace_all_uses_with(emitter.after(merge).cast_pointer(typed, merge.ty())?);
        replaced.push(merge);
    }
    unused::erase(replaced);
    Ok(())
}

/// The type that `of` gives for every address.
fn common<'ctx>(
    addresses: &[Address<'ctx>],
    of: impl Fn(&Address<'ctx>) -> Option<Type<'ctx>>,
) -> Option<Type<'ctx>> {
    of(addresses.first()?).filter(|&first| addresses.iter().all(|it| of(it) == Some(first)))
}

/// A library loads a resource whole, which `instcombine` turns into a load of each field.
pub fn load_resources_whole(shader: &Shader<'_>) -> Result<()> {
    let (emitter, sizes) = (Emitter::new(shader), Sizes::of(shader.module()));
    let mut replaced = Vec::new();
    for call in Vec::from_iter(shader.calls()) {
        let Operands::CreateHandleForLib { Resource: resource } = call.operands() else { continue };
        let old = resource.get();
        if sources(old).iter().any(|it| it.opcode() == Some(InsertValue)) {
            resource.set(whole(&emitter, sizes, old, old.ty())?);
            replaced.push(old);
        }
    }
    unused::erase(replaced);
    Ok(())
}

/// The resource of the type `ty` that `part` is, or starts with.
fn whole<'ctx>(
    emitter: &Emitter<'ctx>,
    sizes: Sizes<'ctx>,
    part: Value<'ctx>,
    ty: Type<'ctx>,
) -> Result<Value<'ctx>> {
    mirror(emitter, part, ty, &mut FxHashMap::default(), &|source| match source.opcode() {
        Some(InsertValue) => {
            let indices = source.as_instruction().map(|it| it.get_indices()).unwrap_or_default();
            let is_first = indices.iter().all(|&index| index == 0);
            whole(emitter, sizes, operand(source, is_first.into())?, ty)
        }
        _ if source.ty() == ty => Ok(source),
        Some(Load) => {
            let (pointer, emitter) = (operand(source, 0)?, emitter.after(source));
            let space = pointer.address_space().unwrap_or(0);
            let pointer = match Address::of(pointer, sizes).build(emitter, ty)? {
                Some(pointer) => pointer,
                // It is merged, and is rebuilt once that is undone.
                None => emitter.cast_pointer(pointer, ty.pointer(space).into())?,
            };
            emitter.load(ty, pointer)
        }
        _ => Err(not_dxil(source)),
    })
}
