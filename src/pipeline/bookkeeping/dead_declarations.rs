//! Removes the functions, variables and resources that the validator rejects as unused.

use inkwell::module::Linkage;
use rustc_hash::FxHashSet;

use super::reflection::retain_annotations;
use crate::Result;
use crate::analysis::memory::using_functions;
use crate::dxil::Shader;
use crate::dxil::memory::is_group_shared;
use crate::llvm::Value;

pub fn remove(shader: &mut Shader<'_>) -> Result<()> {
    let module = shader.module();
    let entries: FxHashSet<_> = shader.entry_points()?.iter().filter_map(|e| e.function).collect();
    let declarations = (module.get_functions()).filter(|function| {
        function.get_first_basic_block().is_none() && !entries.contains(function)
    });
    let mut dead: Vec<_> = declarations.map(Value::from).filter(|f| !f.is_used()).collect();

    let is_unused = |global| using_functions(global, false).is_empty();
    let variables = module.get_globals().filter(|&global| {
        matches!(global.get_linkage(), Linkage::Internal | Linkage::Private)
            || is_group_shared(global.into())
    });
    dead.extend(variables.map(Value::from).filter(|&variable| is_unused(variable)));

    if shader.model()?.is_library() {
        // From shader model 6.6 the symbol is a cast, which the validator takes for a use.
        shader.remove_resources(|resource| {
            let symbol = resource.symbol.filter(|&s| s.as_global().is_some() && is_unused(s));
            dead.extend(symbol);
            symbol.is_some()
        })?;
    }

    if !dead.is_empty() {
        dead.into_iter().for_each(Value::erase_global);
        shader.forget_analyses();
    }
    // Erasing a function, here or in a pass, leaves its annotation without a subject.
    retain_annotations(shader, |_, subject| subject.is_some());
    Ok(())
}
