//! One stretch of optimising, which starts and ends with legal DXIL.

use std::mem;

use super::dialect::Dialect;
use super::fingerprint::fingerprint;
use super::outputs::Outputs;
use super::{fold, guard, legalize};
use crate::dxil::Shader;
use crate::dxil::resources::Binding;
use crate::llvm::optimizer::{self, LlvmPass, WorkingLayout};
use crate::llvm::{Value, io};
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
        // Even code that comes out the same has been built anew.
        shader.forget_analyses();
        let mut bindings = shader.resources()?.into_iter().filter_map(|resource| resource.binding);
        if outcome == Outcome::Changed
            && bindings.any(|it| it.space == Binding::AMD_INTRINSICS_SPACE)
        {
            shader.diagnose(Diagnostic::warning(
                "vendor-intrinsics",
                "the shader uses AMD's intrinsics, which drivers recognise by the shape of the code \
                 around them; optimising may have changed that",
            ));
        }
        Ok(outcome)
    }

    pub fn shader(&self) -> &Shader<'ctx> {
        self.shader
    }

    fn transform(
        shader: &'a Shader<'ctx>,
        work: impl FnOnce(&Self) -> Result<()>,
    ) -> Result<Outcome> {
        let module = shader.module();
        // LLVM's passes assume a sound module.
        io::verify(module)?;
        let before = fingerprint(module);
        legalize::restore(shader)?;

        let session = Self { shader, dialect: Dialect::of(shader)? };
        let outputs = Outputs::of(shader)?;

        let _layout = WorkingLayout::new(module);
        // DXC marks all signed arithmetic `nsw`, yet shaders hash with it and GPUs wrap.
        let promises: Vec<_> = module.instructions().map(Value::take_promises).collect();
        optimizer::tame_fast_math(module);
        legalize::prepare(shader, session.dialect)?;
        work(&session)?;
        legalize::lower(shader, session.dialect)?;
        outputs.restore(shader)?;
        legalize::finish(shader, session.dialect)?;
        optimizer::restore_fast_math(module);

        let outcome = Outcome::changed_if(fingerprint(module) != before);
        if outcome == Outcome::Unchanged {
            module.instructions().zip(promises).for_each(|(each, own)| each.set_promises(own));
        }
        Ok(outcome)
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

    /// Also cleans up after values that have just become constant, at the price of other rounding.
    pub fn simplify_new_constants(&self) -> Result<()> {
        self.repeat(|| {
            self.guarded(LlvmPass::UnrollChosen)?;
            self.round()?;
            fold::reassociate(self.shader, self.dialect);
            Ok(())
        })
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
