//! One stretch of optimising, which starts and ends with legal DXIL.

use std::mem;

use super::dialect::Dialect;
use super::fingerprint::fingerprint;
use super::leftovers::Leftovers;
use super::outputs::Outputs;
use super::{fold, guard, legalize};
use crate::container::FourCc;
use crate::dxil::Shader;
use crate::dxil::resources::Binding;
use crate::llvm::Value;
use crate::llvm::optimizer::{self, LlvmPass, Promises, WorkingLayout};
use crate::pass::Outcome;
use crate::{Diagnostic, Result};

/// Bounds the time. Each round sees through one more branch that hangs on a `dx.op` result.
const MAX_ROUNDS: usize = 10;

const ROUND: [LlvmPass; 9] = {
    use LlvmPass::*;
    [Sroa, Sccp, SimplifyCfg, EarlyCse, InstCombine, Gvn, Adce, DeleteLoops, SimplifyCfg]
};

pub struct Session<'a, 'ctx> {
    shader: &'a Shader<'ctx>,
    dialect: Dialect,
}

impl<'a, 'ctx> Session<'a, 'ctx> {
    /// Lets `work` transform the shader, and legalises the result.
    pub fn run(
        shader: &mut Shader<'ctx>,
        work: impl FnOnce(&Session<'_, 'ctx>) -> Result<()>,
    ) -> Result<Outcome> {
        let outcome = Session::transform(shader, work)?;
        conclude(shader, outcome)
    }

    /// Lets `substitute` make values constant, and cleans up after them, at the price of other
    /// rounding. It tells whether it made any, and may list operands that must not be folded.
    pub fn with_new_constants(
        shader: &mut Shader<'ctx>,
        substitute: impl FnOnce(&Shader<'ctx>, &mut Vec<(Value<'ctx>, u32)>) -> Result<bool>,
    ) -> Result<Outcome> {
        // Only text and bare bitcode can have what DXIL lacks.
        let program = shader.container().program(FourCc::DXIL);
        let legalized = match program.is_ok_and(|it| !it.bitcode.is_empty()) {
            true => shader.verify().map(|()| Outcome::Unchanged)?,
            false => Self::run(shader, |_| Ok(()))?,
        };
        let session = Session { shader, dialect: Dialect::of(shader)? };
        let (leftovers, mut hidden) = (Leftovers::before(shader.module()), Vec::new());
        if !substitute(shader, &mut hidden)? {
            return Ok(legalized);
        }
        let veils = guard::hide(shader, &hidden)?;
        session.in_llvms_terms(|| {
            let has_run_llvm = session.follow_constants(&leftovers)?;
            veils.lift(|_| true);
            let lower = if has_run_llvm { legalize::lower } else { legalize::lower_loops };
            lower(shader, session.dialect)
        })?;
        conclude(shader, Outcome::Changed)
    }

    fn transform(
        shader: &'a Shader<'ctx>,
        work: impl FnOnce(&Self) -> Result<()>,
    ) -> Result<Outcome> {
        let module = shader.module();
        // LLVM's passes assume a sound module.
        shader.verify()?;
        let before = fingerprint(module);
        legalize::restore(shader)?;
        let session = Self { shader, dialect: Dialect::of(shader)? };
        let promises = session.in_llvms_terms(|| {
            work(&session)?;
            legalize::lower(shader, session.dialect)
        })?;

        let outcome = Outcome::changed_if(fingerprint(module) != before);
        if outcome == Outcome::Unchanged {
            module.instructions().zip(promises).for_each(|(each, own)| each.set_promises(own));
        }
        Ok(outcome)
    }

    /// Does `work` on code that promises LLVM no more than DXIL does. Returns what it promised.
    fn in_llvms_terms(&self, work: impl FnOnce() -> Result<()>) -> Result<Vec<Promises>> {
        let (shader, module) = (self.shader, self.shader.module());
        optimizer::order_uses(module);
        let outputs = Outputs::of(shader)?;

        let _layout = WorkingLayout::new(module);
        // DXC marks all signed arithmetic `nsw`, yet shaders hash with it and GPUs wrap.
        let promises = module.instructions().map(Value::take_promises).collect();
        optimizer::tame_fast_math(module);
        legalize::prepare(shader, self.dialect)?;
        work()?;
        outputs.restore(shader)?;
        legalize::finish(shader, self.dialect)?;
        optimizer::restore_fast_math(module);
        Ok(promises)
    }

    /// Runs one pass until nothing changes, since the guard hides from it some of its own results.
    pub fn alone(&self, pass: LlvmPass) -> Result<()> {
        self.repeat(|| {
            self.guarded(pass)?;
            fold::guarded_constants(self.shader, self.dialect);
            Ok(())
        })
    }

    /// Simplifies until nothing changes.
    pub fn simplify(&self) -> Result<()> {
        self.repeat(|| self.round())
    }

    /// Folds, and runs those of LLVM's passes that may find more. Tells whether there were any.
    fn follow_constants(&self, leftovers: &Leftovers<'ctx>) -> Result<bool> {
        let (module, mut last) = (self.shader.module(), None);
        for _ in 0..MAX_ROUNDS {
            let has_folded = fold::settle(self.shader, self.dialect)?;
            let passes = leftovers.passes(module);
            if passes.is_empty() {
                break;
            }
            let before = fingerprint(module);
            let is_done = |(code, tried): &(u64, Vec<LlvmPass>)| {
                *code == before || !has_folded && passes.iter().all(|it| tried.contains(it))
            };
            if last.as_ref().is_some_and(is_done) {
                break;
            }
            passes.iter().try_for_each(|&pass| self.guarded(pass))?;
            last = Some((before, passes));
            // Loop passes leave phis behind even where they do nothing.
            module.get_functions().try_for_each(|it| guard::prune(self.shader, it).map(drop))?;
            if fingerprint(module) == before {
                break;
            }
        }
        Ok(last.is_some())
    }

    fn round(&self) -> Result<()> {
        fold::everything(self.shader, self.dialect)?;
        ROUND.into_iter().try_for_each(|pass| self.guarded(pass))
    }

    fn repeat(&self, round: impl Fn() -> Result<()>) -> Result<()> {
        let mut last = fingerprint(self.shader.module());
        for _ in 0..MAX_ROUNDS {
            round()?;
            if mem::replace(&mut last, fingerprint(self.shader.module())) == last {
                break;
            }
        }
        Ok(())
    }

    fn guarded(&self, pass: LlvmPass) -> Result<()> {
        let narrowings = guard::run(pass, self.shader, self.dialect)?;
        if pass == LlvmPass::InstCombine {
            legalize::lower_arithmetic(self.shader, self.dialect, narrowings)?;
        }
        Ok(())
    }
}

fn conclude(shader: &mut Shader<'_>, outcome: Outcome) -> Result<Outcome> {
    // Even code that comes out the same has been built anew.
    shader.forget_analyses();
    let mut bindings = shader.resources()?.into_iter().filter_map(|resource| resource.binding);
    if outcome == Outcome::Changed && bindings.any(|it| it.space == Binding::AMD_INTRINSICS_SPACE) {
        shader.diagnose(Diagnostic::warning(
            "vendor-intrinsics",
            "the shader uses AMD's intrinsics, which drivers recognise by the shape of the code \
             around them; optimising may have changed that",
        ));
    }
    Ok(outcome)
}
