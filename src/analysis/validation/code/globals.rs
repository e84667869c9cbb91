//! Global variables, and how much group-shared memory each entry point has.

use inkwell::module::Linkage;
use inkwell::values::{FunctionValue, GlobalValue};
use rustc_hash::{FxHashMap, FxHashSet};

use super::types::Types;
use crate::analysis::memory::{group_shared, using_functions};
use crate::analysis::validation::findings::{Findings, declaration};
use crate::analysis::validation::rule::{Checked, require};
use crate::analysis::validation::subject::{Subject, in_function};
use crate::dxil::EntryPoint;
use crate::dxil::memory::is_group_shared;
use crate::llvm::Value;

pub fn check<'ctx>(subject: &Subject<'_, 'ctx>, types: &mut Types<'ctx>, findings: &mut Findings) {
    let symbols = subject.inventory.resources.iter().filter_map(|resource| resource.symbol);
    let symbols: FxHashSet<_> =
        symbols.filter(|_| subject.is_library).map(Value::base_pointer).collect();
    for global in subject.shader.module().get_globals() {
        let value = Value::from(global);
        if value.is_used() && !symbols.contains(&value) {
            findings.check(variable(subject, types, global), || {
                declaration(format!("@{}", value.name()))
            });
        }
    }

    let mut bytes = FxHashMap::<FunctionValue<'ctx>, u64>::default();
    for (variable, size) in group_shared(subject.shader, &subject.inventory) {
        for function in using_functions(variable, true) {
            *bytes.entry(function).or_default() += u64::from(size);
        }
    }
    for function in subject.bodies() {
        if let Some((entry, &bytes)) = subject.entry_of(function).zip(bytes.get(&function)) {
            findings.check(group_memory(entry, bytes), || in_function(function));
        }
    }
}

fn variable<'ctx>(
    subject: &Subject<'_, 'ctx>,
    types: &mut Types<'ctx>,
    global: GlobalValue<'ctx>,
) -> Checked {
    let value = Value::from(global);
    let is_static = global.get_linkage() == Linkage::Internal && value.address_space() == Some(0);
    if is_static || is_group_shared(value) {
        return value.global_type().map_or(Ok(()), |ty| types.check(ty));
    }
    require!(
        (subject.is_library && value.name() == "dx.ishelper")
            || value.users().iter().all(|user| user.as_instruction().is_none()),
        Global,
        "code may only use variables that are `internal`, group-shared, or a library's resources"
    );
    Ok(())
}

fn group_memory(entry: &EntryPoint<'_>, bytes: u64) -> Checked {
    let (stage, limit) = (entry.stage, entry.group_shared_limit());
    require!(limit > 0 || bytes == 0, GroupShared, "a {stage} shader has no group-shared memory");
    require!(
        bytes <= limit,
        GroupShared,
        "it uses {bytes} bytes of group-shared memory, and may use {limit}"
    );
    Ok(())
}
