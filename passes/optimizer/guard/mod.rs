//! Hides from LLVM what it would get wrong, where DXIL means something else than LLVM does.
//!
//! A *veil* is a call that returns its operand, though LLVM cannot know that. A *stand-in* is a
//! second declaration of an operation, whose calls LLVM cannot merge with those of the first.

mod accesses;
mod branches;
mod forms;
mod meanings;
mod memory_versions;
mod shapes;
mod stand_ins;
mod unrolling;
mod veils;
mod wave_loops;

use accesses::HeldAccesses;
use inkwell::values::FunctionValue;
pub use meanings::guarded_operands;
pub use memory_versions::{MemoryVersions, Version};
pub use shapes::{remove_empty_arms, shapes_a_loop};
use stand_ins::StandIns;
pub use stand_ins::looks_at_other_lanes;
use veils::{Veil, Veils};

use super::break_condition;
use super::dialect::Dialect;
use super::floats::Floats;
use super::undefined::define_operands;
use crate::Result;
use crate::analysis::Loops;
use crate::dxil::{Call, Shader};
use crate::llvm::optimizer::{self, LlvmPass};
use crate::llvm::{self, Value};

/// Runs one of LLVM's passes under guard. Returns the truncations to minimum precision that it
/// added, counting on them to drop bits; only `instcombine` makes those.
pub fn run<'ctx>(
    pass: LlvmPass,
    shader: &Shader<'ctx>,
    dialect: Dialect,
) -> Result<Vec<Value<'ctx>>> {
    let module = shader.module();
    if shapes::has_no_work(pass, module) {
        return Ok(Vec::new());
    }
    module.erasing(|| {
        let accesses = HeldAccesses::against(pass, module);
        let (veils, stand_ins) = (Veils::new(shader), StandIns::new(shader));
        let mut guard = Guard { pass, shader, dialect, veils, stand_ins };
        let bodies = module.get_functions().filter(|it| it.get_first_basic_block().is_some());
        Vec::from_iter(bodies).into_iter().try_for_each(|function| guard.cover(function))?;

        pass.run(module, unrolling::is_wanted);

        let may_narrow = pass == LlvmPass::InstCombine && dialect.has_minimum_precision;
        let narrowings = if may_narrow { forms::new_narrowings(module) } else { Vec::new() };
        accesses.release(module);
        guard.lift();
        Ok(narrowings)
    })
}

/// Removes a function's dead branches, but lets nothing out of a loop that must stay in it. Tells
/// whether there were any.
pub fn prune<'ctx>(shader: &Shader<'ctx>, function: FunctionValue<'ctx>) -> Result<bool> {
    let mut ends = function.get_basic_block_iter().filter_map(|it| it.get_terminator());
    if ends.any(|it| Value::from(it).certain_successor().is_some())
        && llvm::instructions(function).any(wave_loops::is_sensitive)
    {
        wave_loops::hold(shader, function)?;
    }
    Ok(optimizer::remove_dead_branches(function))
}

/// Makes constants seem unknown until the veils are lifted. Each is given by its user and its index.
pub fn hide<'ctx>(shader: &Shader<'ctx>, operands: &[(Value<'ctx>, u32)]) -> Result<Veils<'ctx>> {
    let mut veils = Veils::new(shader);
    operands.iter().try_for_each(|&(user, index)| veils.cover_constant(user, index))?;
    Ok(veils)
}

struct Guard<'a, 'ctx> {
    pass: LlvmPass,
    shader: &'a Shader<'ctx>,
    dialect: Dialect,
    veils: Veils<'ctx>,
    stand_ins: StandIns<'ctx>,
}

impl<'ctx> Guard<'_, 'ctx> {
    /// Prepares a function for the pass.
    fn cover(&mut self, function: FunctionValue<'ctx>) -> Result<()> {
        let (pass, veils) = (self.pass, &mut self.veils);
        let floats = Floats::of(function, self.dialect);
        let mut is_sensitive = false;
        for instruction in llvm::instructions(function) {
            define_operands(instruction);
            is_sensitive = is_sensitive || wave_loops::is_sensitive(instruction);
        }
        let mut fixed =
            if is_sensitive { wave_loops::hold(self.shader, function)? } else { Vec::new() };
        fixed.extend(break_condition::users(self.shader, function));
        let versions = (pass == LlvmPass::Gvn).then(|| MemoryVersions::of(&Loops::of(function)));

        for instruction in Vec::from_iter(llvm::instructions(function)) {
            let call = Call::of(instruction);
            // A mark tells an operand that an operation ignores from one that turns out
            // uninitialised. `sccp` would take a branch that an `undef` reaches for dead.
            if call.is_some() || pass == LlvmPass::Sccp {
                veils.mark_undefined(instruction)?;
            }
            if let Some(call) = call {
                self.stand_ins.adapt(call, versions.as_ref().and_then(|it| it.read_by(call)));
                continue;
            }
            meanings::cover(veils, instruction, floats, pass)?;
            if pass == LlvmPass::InstCombine {
                forms::cover(veils, instruction, self.dialect)?;
            }
        }
        fixed.into_iter().try_for_each(|user| veils.cover_operand(user, 0, Veil::Fixed))?;
        branches::cover(veils, function, pass)
    }

    fn lift(self) {
        self.stand_ins.restore();
        self.veils.lift(|veil| veil != Veil::Unused);
        // While the marks stand, an operand that is `undef` is one that the operation needs.
        for call in self.shader.calls().map(Call::value) {
            for (index, operand) in (0..).zip(call.operands()).filter(|(_, it)| it.is_undef()) {
                call.set_operand(index, operand.ty().zero());
            }
        }
        self.veils.lift(|veil| veil == Veil::Unused);
    }
}
