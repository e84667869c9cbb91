//! Removes the phis and selects that DXIL forbids: of results of operations, of handles, and of
//! pointers into group-shared memory. Unrolling leaves them after a loop with several exits.

use inkwell::values::InstructionOpcode::{Call as CallOpcode, ExtractValue, Load, Phi, Select};
use rustc_hash::FxHashMap;

use crate::Result;
use crate::dxil::{Call, Operands, Shader, memory};
use crate::llvm::optimizer::build_copy;
use crate::llvm::{TypeKind, Value};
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

    let results = Vec::from_iter(merges().filter(|&it| is_result(it)));
    let mut fields = Fields { emitter: &emitter, known: FxHashMap::default() };
    for user in results.iter().flat_map(|merge| merge.users()).filter(|&it| !is_merge(it)) {
        let extraction = user.as_instruction().filter(|it| it.get_opcode() == ExtractValue);
        let index = extraction.ok_or_else(|| not_dxil(user))?.get_indices()[0];
        user.replace_by(fields.of(operand(user, 0)?, index)?);
    }
    results.into_iter().for_each(Value::erase);

    for merge in Vec::from_iter(merges().filter(|&it| is_handle(it) || memory::is_group_shared(it)))
    {
        sink(&emitter, merge)?;
    }
    Ok(())
}

pub fn is_merge(value: Value<'_>) -> bool {
    matches!(value.opcode(), Some(Phi | Select)) && !value.is_constant()
}

pub fn is_handle(value: Value<'_>) -> bool {
    value.ty().struct_name().is_some_and(|name| name == "dx.types.Handle")
}

/// A structure of numbers, such as the result of a load.
fn is_result(value: Value<'_>) -> bool {
    let is_ours = value.ty().struct_name().is_some_and(|name| name.starts_with("dx.types."));
    matches!(value.ty().kind(), TypeKind::Struct(fields)
        if is_ours && !fields.iter().any(|it| matches!(it.kind(), TypeKind::Pointer(_))))
}

/// Merges a structure field by field.
struct Fields<'a, 'ctx> {
    emitter: &'a Emitter<'ctx>,
    known: FxHashMap<(Value<'ctx>, u32), Value<'ctx>>,
}

impl<'ctx> Fields<'_, 'ctx> {
    fn of(&mut self, whole: Value<'ctx>, index: u32) -> Result<Value<'ctx>> {
        if let Some(field) = whole.element(index).or(self.known.get(&(whole, index)).copied()) {
            return Ok(field);
        }
        if !is_merge(whole) {
            let structure = basic(whole)?.into_struct_value();
            let field = self.emitter.after(whole).build_extract_value(structure, index, "")?.into();
            self.known.insert((whole, index), field);
            return Ok(field);
        }
        let ty = whole.ty().undef().element(index).ok_or_else(|| not_dxil(whole))?.ty();
        let merge = self.emitter.merge_like(whole, ty)?;
        self.known.insert((whole, index), merge);
        for choice in choices(whole) {
            merge.set_operand(choice, self.of(operand(whole, choice)?, index)?);
        }
        Ok(merge)
    }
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
            let is_array = |ty: crate::llvm::Type<'_>| matches!(ty.kind(), TypeKind::Array(..));
            index == 2 && first.indexed_type().is_some_and(is_array)
        }
    })
}
