//! The amplification shader's side of an expanded payload.

use inkwell::values::{GlobalValue, InstructionOpcode, PointerValue};

use super::{Expanded, Words, pointee};
use crate::Result;
use crate::dxil::{Builder, Call, EntryPoint, Op, Operand, Shader, memory};
use crate::llvm::{self, Type, TypeKind, Value};
use crate::passes::mesh::numbering;

/// The mode of `GroupMemoryBarrierWithGroupSync`.
const SYNC_GROUP_MEMORY: u32 = 9;

/// Makes `dispatch`, whose payload is `operand`, send an expanded one that ends in `words`.
pub fn send<'ctx>(
    shader: &mut Shader<'ctx>,
    entry: &EntryPoint<'ctx>,
    dispatch: Call<'ctx>,
    operand: Operand<'ctx>,
    words: Words<'ctx>,
) -> Result<()> {
    let payload = operand.get();
    let pointer = payload.as_basic().and_then(|pointer| pointer.try_into().ok());
    let pointer = pointer.ok_or_else(|| operand.wrong("a pointer"))?;
    let expanded = Expanded::declare(shader, entry, pointee(payload))?;

    let builder = shader.builder();
    builder.position_before(&dispatch.instruction());
    let shared = payload.as_global().filter(|_| memory::is_group_shared(payload));
    expanded.check_room(shader, entry, shared.map(Value::from))?;
    let whole = match shared {
        Some(global) => {
            // One thread speaks for the group; the dispatch is a barrier.
            numbering::branch_if_first_thread(&builder, dispatch.instruction(), "SendId")?;
            grow_global(shader, &builder, global, expanded)?
        }
        _ if payload.opcode() == Some(InstructionOpcode::Alloca) => {
            grow_local(shader, entry, payload, expanded)?
        }
        _ => copy(shader, entry, &builder, pointer, expanded)?,
    };
    for (word, value) in (0..).zip(words) {
        builder.build_store(expanded.word_pointer(&builder, whole, word)?, value)?;
    }

    builder.position_before(&dispatch.instruction());
    let mut arguments: Vec<_> = dispatch.arguments().take(3).filter_map(Value::as_basic).collect();
    arguments.push(whole.into());
    builder.call_void(Op::DispatchMesh, Some(expanded.ty.into()), &arguments)?;
    dispatch.erase();
    Ok(())
}

fn grow_global<'ctx>(
    shader: &Shader<'ctx>,
    builder: &Builder<'ctx>,
    old: GlobalValue<'ctx>,
    expanded: Expanded<'ctx>,
) -> Result<PointerValue<'ctx>> {
    let space = old.as_pointer_value().get_type().get_address_space();
    let new = shader.module().add_global(expanded.ty, Some(space), "");
    new.set_linkage(old.get_linkage());
    new.set_alignment(old.get_alignment().max(4));
    if old.get_initializer().is_some() {
        new.set_initializer(&expanded.ty.get_undef());
    }
    llvm::copy_attachments(old, new);

    let (old, whole) = (Value::from(old), new.as_pointer_value());
    let name = old.name().into_owned();
    expanded.redirect(builder, old, whole)?;
    old.erase_global();
    new.set_name(&name);
    Ok(whole)
}

fn grow_local<'ctx>(
    shader: &Shader<'ctx>,
    entry: &EntryPoint<'ctx>,
    old: Value<'ctx>,
    expanded: Expanded<'ctx>,
) -> Result<PointerValue<'ctx>> {
    let builder = shader.builder();
    let whole = allocate(&builder, entry, expanded)?;
    expanded.redirect(&builder, old, whole)?;
    old.detach();
    Ok(whole)
}

fn allocate<'ctx>(
    builder: &Builder<'ctx>,
    entry: &EntryPoint<'ctx>,
    expanded: Expanded<'ctx>,
) -> Result<PointerValue<'ctx>> {
    builder.position_at_start(entry.body()?);
    Ok(builder.build_alloca(expanded.ty, "NewPayload")?)
}

/// Copies a payload that cannot grow where it is, such as an element of an array.
fn copy<'ctx>(
    shader: &Shader<'ctx>,
    entry: &EntryPoint<'ctx>,
    builder: &Builder<'ctx>,
    source: PointerValue<'ctx>,
    expanded: Expanded<'ctx>,
) -> Result<PointerValue<'ctx>> {
    let whole = allocate(&shader.builder(), entry, expanded)?;
    if memory::is_group_shared(source.into()) {
        // The shader may count on the dispatch itself to wait for the other threads' writes.
        builder.call_void(Op::Barrier, None, &[builder.u32(SYNC_GROUP_MEMORY).into()])?;
    }
    // DXIL loads and stores only scalars. A path starts at the expanded payload.
    let mut pending = vec![(Type::from(expanded.original), vec![0])];
    while let Some((ty, path)) = pending.pop() {
        let members = match ty.kind() {
            TypeKind::Struct(fields) => fields,
            TypeKind::Array(element, length) | TypeKind::Vector(element, length) => {
                vec![element; length as usize]
            }
            _ => {
                let Some(scalar) = ty.as_basic() else { continue };
                let from =
                    llvm::build_member_pointer(builder, expanded.original, source, &path[1..])?;
                let to = llvm::build_member_pointer(builder, expanded.ty.into(), whole, &path)?;
                builder.build_store(to, builder.build_load(scalar, from, "")?)?;
                continue;
            }
        };
        let members = members.into_iter().enumerate().rev();
        pending.extend(members.map(|(index, ty)| (ty, [&path[..], &[index as u32]].concat())));
    }
    Ok(whole)
}
