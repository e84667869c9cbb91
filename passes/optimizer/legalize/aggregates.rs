//! DXIL reaches the members of a shader's own structures only through memory. LLVM takes apart
//! the matrices that a library's functions pass by value.

use inkwell::values::InstructionOpcode::{ExtractValue, InsertValue};
use inkwell::values::PointerValue;
use rustc_hash::FxHashMap;

use crate::Result;
use crate::dxil::{Shader, unused};
use crate::llvm::{self, TypeKind, Value};
use crate::passes::optimizer::emit::{Emitter, basic, basic_type, not_dxil, operand};

pub fn lower(shader: &Shader<'_>) -> Result<()> {
    let emitter = Emitter::new(shader);
    let (mut variables, mut replaced) = (FxHashMap::default(), Vec::new());
    // A chain of insertions is rebuilt from its end.
    for old in Vec::from_iter(shader.module().instructions().filter(|&it| is_on_own_type(it))) {
        let new = if old.opcode() == Some(ExtractValue) {
            let whole = operand(old, 0)?;
            let variable = match variables.get(&whole) {
                Some(&variable) => variable,
                None => spill(&emitter, whole, old)?,
            };
            variables.insert(whole, variable);
            emitter.before(old).load(old.ty(), member(&emitter, variable, old)?.into())?
        } else if old.users().iter().any(|&it| !is_on_own_type(it) || it.operand(0) != Some(old)) {
            emitter.load(old.ty(), spill(&emitter, old, old)?.into())?
        } else {
            continue;
        };
        old.replace_all_uses_with(new);
        replaced.push(old);
    }
    unused::erase(replaced);
    Ok(())
}

fn is_on_own_type(instruction: Value<'_>) -> bool {
    let is_own = |whole: Value<'_>| match whole.ty().struct_name() {
        Some(name) => !name.starts_with("dx."),
        None => matches!(whole.ty().kind(), TypeKind::Array(..)),
    };
    matches!(instruction.opcode(), Some(ExtractValue | InsertValue))
        && instruction.operand(0).is_some_and(is_own)
}

/// A new variable that holds `whole` from where that is defined, which the emitter is left after.
fn spill<'ctx>(
    emitter: &Emitter<'ctx>,
    whole: Value<'ctx>,
    user: Value<'ctx>,
) -> Result<PointerValue<'ctx>> {
    emitter.position_at_start(user.function().ok_or_else(|| not_dxil(user))?);
    let variable = emitter.build_alloca(basic_type(whole.ty())?, "")?;
    emitter.after(whole);
    let (mut start, mut insertions) = (whole, Vec::new());
    while start.opcode() == Some(InsertValue) && !insertions.contains(&start) {
        insertions.push(start);
        start = operand(start, 0)?;
    }
    if !start.is_undef() {
        emitter.build_store(variable, basic(start)?)?;
    }
    for insertion in insertions.into_iter().rev() {
        emitter
            .build_store(member(emitter, variable, insertion)?, basic(operand(insertion, 1)?)?)?;
    }
    Ok(variable)
}

/// The member of a variable that an insertion or an extraction names.
fn member<'ctx>(
    emitter: &Emitter<'ctx>,
    variable: PointerValue<'ctx>,
    access: Value<'ctx>,
) -> Result<PointerValue<'ctx>> {
    let path = access.as_instruction().map(|it| it.get_indices()).unwrap_or_default();
    Ok(llvm::build_member_pointer(emitter, basic_type(operand(access, 0)?.ty())?, variable, &path)?)
}
