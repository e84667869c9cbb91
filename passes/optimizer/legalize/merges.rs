//! Removes the phis and selects that DXIL forbids: of results of operations, of handles, and of
//! pointers into group-shared memory. Unrolling leaves them after a loop with several exits.

use inkwell::values::InstructionOpcode::{Call as CallOpcode, ExtractValue, Load, Phi, Select};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Result;
use crate::dxil::{Call, Op, Operands, Shader, memory, unused};
use crate::llvm::optimizer::build_copy;
use crate::llvm::{Type, TypeKind, Value};
use crate::passes::optimizer::emit::{Emitter, basic, choices, not_dxil, operand};

pub fn lower(shader: &Shader<'_>) -> Result<()> {
    let emitter = Emitter::new(shader);
    let merges = || shader.module().instructions().filter(|&it| is_merge(it));
    for phi in Vec::from_iter(merges().filter(|it| it.opcode() == Some(Phi))) {
        // Loop passes leave a phi for each value that outlives a loop.
        if let Some(only) = phi.simplified().filter(|it| !it.is_undef()) {
            phi.replace_by(only);
        }
    }

    split_results(shader)?;
    test_statuses_early(&emitter, shader)?;
    for merge in Vec::from_iter(merges().filter(|&it| is_handle(it) || memory::is_group_shared(it)))
    {
        sink(&emitter, merge)?;
    }
    Ok(())
}

/// Merges structures of numbers field by field.
pub fn split_results(shader: &Shader<'_>) -> Result<()> {
    let emitter = Emitter::new(shader);
    let is_wanted = |it: &Value<'_>| is_merge(*it) && is_result(*it);
    let results = Vec::from_iter(shader.module().instructions().filter(is_wanted));
    let mut fields = FxHashMap::<u32, FxHashMap<_, _>>::default();
    for user in results.iter().flat_map(|merge| merge.users()).filter(|&it| !is_merge(it)) {
        let extraction = user.as_instruction().filter(|it| it.get_opcode() == ExtractValue);
        let index = extraction.ok_or_else(|| not_dxil(user))?.get_indices()[0];
        let known = fields.entry(index).or_default();
        user.replace_by(mirror(&emitter, operand(user, 0)?, user.ty(), known, &|whole| {
            let structure = basic(whole)?.into_struct_value();
            Ok(emitter.after(whole).build_extract_value(structure, index, "")?.into())
        })?);
    }
    results.into_iter().for_each(Value::erase);
    Ok(())
}

/// `CheckAccessFullyMapped` only takes a status straight from a load.
fn test_statuses_early<'ctx>(emitter: &Emitter<'ctx>, shader: &Shader<'ctx>) -> Result<()> {
    for test in Vec::from_iter(shader.calls_to(Op::CheckAccessFullyMapped).map(Call::value)) {
        let status = operand(test, 1)?;
        if is_merge(status) && sources(status).iter().all(|it| it.opcode() == Some(ExtractValue)) {
            test.replace_by(mirror(
                emitter,
                status,
                test.ty(),
                &mut FxHashMap::default(),
                &|own| {
                    let copy = build_copy(emitter.after(own), test);
                    copy.set_operand(1, own);
                    Ok(copy)
                },
            )?);
            unused::erase(vec![status]);
        }
    }
    Ok(())
}

/// What a value may be, looking through merges and leaving out `undef`.
pub fn sources(value: Value<'_>) -> Vec<Value<'_>> {
    let (mut pending, mut seen, mut sources) = (vec![value], FxHashSet::default(), Vec::new());
    while let Some(value) = pending.pop() {
        match seen.insert(value) {
            true if is_merge(value) => {
                pending.extend(choices(value).filter_map(|it| value.operand(it)))
            }
            true if !value.is_undef() => sources.push(value),
            _ => {}
        }
    }
    sources
}

/// Merges what `convert` makes of each of a value's [`sources`], just as those are merged.
pub fn mirror<'ctx>(
    emitter: &Emitter<'ctx>,
    value: Value<'ctx>,
    ty: Type<'ctx>,
    known: &mut FxHashMap<Value<'ctx>, Value<'ctx>>,
    convert: &dyn Fn(Value<'ctx>) -> Result<Value<'ctx>>,
) -> Result<Value<'ctx>> {
    if let Some(image) = value.is_undef().then(|| ty.undef()).or(known.get(&value).copied()) {
        return Ok(image);
    }
    let image = if is_merge(value) { emitter.merge_like(value, ty)? } else { convert(value)? };
    known.insert(value, image);
    for choice in choices(value).filter(|_| is_merge(value)) {
        image.set_operand(choice, mirror(emitter, operand(value, choice)?, ty, known, convert)?);
    }
    Ok(image)
}

pub fn is_merge(value: Value<'_>) -> bool {
    matches!(value.opcode(), Some(Phi | Select)) && !value.is_constant()
}

pub fn is_handle(value: Value<'_>) -> bool {
    value.ty().struct_name().is_some_and(|name| name == "dx.types.Handle")
}

/// A structure of numbers, such as the result of a load or of `cmpxchg`.
fn is_result(value: Value<'_>) -> bool {
    let is_ours = || value.ty().struct_name().is_none_or(|name| name.starts_with("dx.types."));
    matches!(value.ty().kind(), TypeKind::Struct(fields)
        if is_ours() && fields.iter().all(|it| it.scalar().number_width().is_some()))
}

/// Turns a merge of like instructions into one such instruction on merges of their operands.
fn sink<'ctx>(emitter: &Emitter<'ctx>, merge: Value<'ctx>) -> Result<()> {
    let sources = Vec::from_iter(choices(merge).filter_map(|choice| merge.operand(choice)));
    if !are_alike(&sources) {
        return Ok(());
    }
    let copy = build_copy(emitter.after(merge), sources[0]);
    let mut inner_merges = Vec::new();
    for (index, operands) in differing_operands(&sources) {
        let inner = emitter.merge_like(merge, operands[0].ty())?;
        choices(merge).zip(operands).for_each(|(choice, value)| inner.set_operand(choice, value));
        copy.set_operand(index, inner);
        inner_merges.extend(Some(inner).filter(|it| it.ty().integer_width().is_none()));
    }
    merge.replace_by(copy);
    inner_merges.into_iter().try_for_each(|inner| sink(emitter, inner))
}

fn differing_operands<'ctx>(sources: &[Value<'ctx>]) -> Vec<(u32, Vec<Value<'ctx>>)> {
    let column = |index| (index, Vec::from_iter(sources.iter().filter_map(|it| it.operand(index))));
    let columns = (0..sources[0].operand_count()).map(column);
    columns.filter(|(_, operands)| operands.iter().any(|&it| it != operands[0])).collect()
}

/// Whether they all compute an address or a handle in one way, from indices that may vary.
fn are_alike(sources: &[Value<'_>]) -> bool {
    let Some(&first) = sources.first() else { return false };
    let shape = |it: &Value<'_>| (it.opcode(), it.operand_count(), it.callee().is_some());
    // Variables and parameters are not computed at all.
    if first.opcode().is_none() || sources.iter().any(|it| shape(it) != shape(&first)) {
        return false;
    }
    differing_operands(sources).into_iter().all(|(index, operands)| match first.opcode() {
        Some(CallOpcode) => Call::of(first).is_some_and(|call| match call.operands() {
            Operands::CreateHandle { index: own, .. }
            | Operands::CreateHandleFromBinding { index: own, .. }
            | Operands::CreateHandleFromHeap { index: own, .. } => index == own.position(),
            Operands::AnnotateHandle { res: inner, .. }
            | Operands::CreateHandleForLib { Resource: inner } => {
                index == inner.position() && are_alike(&operands)
            }
            _ => false,
        }),
        Some(Load) => are_alike(&operands),
        _ => {
            let is_array = |ty: Type<'_>| matches!(ty.kind(), TypeKind::Array(..));
            index == 2 && first.indexed_type().is_some_and(is_array)
        }
    })
}
