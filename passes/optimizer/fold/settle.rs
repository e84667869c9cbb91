//! Takes new constants as far as they go without LLVM's passes, which take many times as long.

use inkwell::values::FunctionValue;
use inkwell::values::InstructionOpcode::Phi;

use super::repeats::Repeats;
use super::{Sweep, bits, functions, is_defined, shortcuts};
use crate::Result;
use crate::analysis::Loops;
use crate::dxil::Shader;
use crate::llvm::{self, Value, optimizer};
use crate::passes::optimizer::dialect::Dialect;
use crate::passes::optimizer::emit::Emitter;
use crate::passes::optimizer::guard;

/// Bounds the time. Each sweep sees through one more loop.
const MAX_SWEEPS: usize = 16;

/// Folds, takes shortcuts, and removes dead and repeated code. Tells whether any value went.
pub fn settle(shader: &Shader<'_>, dialect: Dialect) -> Result<bool> {
    let emitter = Emitter::new(shader);
    let precise_kind = shader.context().get_kind_id("dx.precise");
    let mut has_folded = false;
    for (function, floats) in functions(shader, dialect) {
        let sweep = Sweep { emitter: &emitter, precise_kind, floats };
        // Most switches are integers. A quick look at those spares the full sweep their dead code.
        let is_integer = |it: Value<'_>| it.ty().integer_width().is_some();
        has_folded |= sweep.over(&Loops::of(function), is_integer, |it, _| Ok(bits::tested(it)))?;
        has_folded |= guard::prune(shader, function)?;
        for _ in 0..MAX_SWEEPS {
            optimizer::remove_dead_code(function);
            let (has_replaced, may_fold_more) = shorten(shader, &sweep, function)?;
            has_folded |= has_replaced;
            if !may_fold_more {
                break;
            }
        }
        optimizer::remove_dead_code(function);
        guard::remove_empty_arms(function);
    }
    Ok(has_folded)
}

/// Tells whether anything was replaced, and whether another sweep would find more.
fn shorten<'ctx>(
    shader: &Shader<'ctx>,
    sweep: &Sweep<'_, 'ctx>,
    function: FunctionValue<'ctx>,
) -> Result<(bool, bool)> {
    let loops = Loops::of(function);
    let mut repeats = Repeats::new(&loops);
    let has_replaced = sweep.over(
        &loops,
        |_| true,
        |instruction, block| {
            let shortcut = shortcuts::take(sweep.emitter, instruction, sweep.floats)?;
            let shorter = shortcut.or_else(|| bits::tested(instruction));
            Ok(shorter.or_else(|| repeats.original(instruction, block)))
        },
    )?;
    let mut carried = loops.all().iter().flat_map(|it| llvm::instructions_in(it.header));
    let is_idle =
        |it: Value<'_>| it.opcode() == Some(Phi) && it.simplified().is_some_and(is_defined);
    let has_idle_phi = carried.any(is_idle);
    Ok((has_replaced, guard::prune(shader, function)? || has_idle_phi))
}
