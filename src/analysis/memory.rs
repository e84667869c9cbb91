//! The sizes of variables, and the functions that use a global.

use inkwell::values::FunctionValue;
use rustc_hash::FxHashSet;

use super::Inventory;
use crate::Result;
use crate::dxil::Shader;
use crate::dxil::memory::is_group_shared;
use crate::llvm::{Type, Value};

/// Each group-shared variable, with its size in bytes.
pub fn group_shared<'ctx>(
    shader: &Shader<'ctx>,
    inventory: &Inventory<'_>,
) -> Vec<(Value<'ctx>, u32)> {
    let globals = shader.module().get_globals().map(Value::from).filter(|&g| is_group_shared(g));
    globals.filter_map(|global| Some((global, size_of(global.global_type()?, inventory)))).collect()
}

/// Those of [`group_shared`] that `function` or its callees use.
pub fn group_shared_in<'ctx>(
    shader: &Shader<'ctx>,
    function: FunctionValue<'ctx>,
) -> Result<Vec<(Value<'ctx>, u32)>> {
    let mut variables = group_shared(shader, &*shader.inventory()?);
    variables.retain(|&(variable, _)| using_functions(variable, true).contains(&function));
    Ok(variables)
}

pub fn size_of(ty: Type<'_>, inventory: &Inventory<'_>) -> u32 {
    crate::dxil::memory::size_of(ty, inventory.flags().has_minimum_precision())
}

/// The functions whose instructions use `global`, directly or through constants, and if asked
/// the functions that call those.
pub fn using_functions(global: Value<'_>, with_callers: bool) -> FxHashSet<FunctionValue<'_>> {
    let mut functions = FxHashSet::default();
    let mut constants = FxHashSet::default();
    let mut pending = vec![global];
    while let Some(value) = pending.pop() {
        for user in value.users() {
            match user.function() {
                Some(function) if functions.insert(function) && with_callers => {
                    pending.push(function.into());
                }
                None if constants.insert(user) => pending.push(user),
                _ => {}
            }
        }
    }
    functions
}
