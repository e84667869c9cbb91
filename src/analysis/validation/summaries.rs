//! What a module says about its own code: its flags, and which declarations it needs.

use inkwell::module::Linkage;

use super::findings::{Findings, declaration};
use super::rule::{Checked, require};
use super::subject::{Subject, has_body};
use crate::analysis::ShaderFlags;
use crate::dxil::memory::is_group_shared;
use crate::llvm::Value;

pub fn check(subject: &Subject<'_, '_>, findings: &mut Findings) {
    findings.check(flags(subject), || declaration("the flags in !dx.entryPoints"));

    let module = subject.shader.module();
    let functions =
        module.get_functions().filter(|&it| !has_body(it) && subject.entry_of(it).is_none());
    let functions = functions.map(Value::from).filter(|it| !it.name_starts_with("llvm."));
    let variables = module.get_globals().filter(|&global| {
        global.get_linkage() == Linkage::Internal || is_group_shared(global.into())
    });
    for global in functions.chain(variables.map(Value::from)) {
        findings.check(is_used(global), || declaration(format!("@{}", global.name())));
    }
}

fn is_used(global: Value<'_>) -> Checked {
    require!(global.is_used(), UnusedDeclaration, "nothing uses this; --rewrite removes it");
    Ok(())
}

fn flags(subject: &Subject<'_, '_>) -> Checked {
    // Microsoft's validator does not compare the flag for rasteriser-ordered views.
    let derived = |flags: ShaderFlags| flags - flags.chosen() - ShaderFlags::ROVS;
    let (declared, needed) =
        (derived(subject.inventory.flags()), derived(subject.shader.needs()?.flags));
    // Compilers of these versions set it for subobjects that the module no longer holds.
    let tolerated = ShaderFlags::RAYTRACING_TIER_1_1
        .when(((1, 5)..(1, 8)).contains(&subject.inventory.validator));
    let names = |flags: ShaderFlags| Vec::from_iter(flags.iter_names().map(|it| it.0)).join(", ");
    let (missing, spare) = (needed - declared, declared - needed - tolerated);
    require!(
        missing.is_empty(),
        ShaderFlags,
        "the code needs flags that are not set: {}; --rewrite sets them",
        names(missing)
    );
    require!(
        spare.is_empty(),
        ShaderFlags,
        "flags are set that the code does not need: {}; --rewrite clears them",
        names(spare)
    );
    Ok(())
}
