//! One stretch of optimising, which starts and ends with legal DXIL.

use super::fingerprint::fingerprint;
use super::guard::{Guard, WaveBreaks};
use super::legalize::{self, Dialect};
use super::{Emitter, fold};
use crate::Result;
use crate::dxil::Shader;
use crate::llvm::optimizer::{self, LlvmPass};
use crate::llvm::{Value, io};
use crate::pass::Outcome;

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
        shader: &'a Shader<'ctx>,
        work: impl FnOnce(&Self) -> Result<()>,
    ) -> Result<Outcome> {
        let module = shader.module();
        // LLVM's passes assume a sound module.
        io::verify(module)?;
        let session = Self { shader, dialect: Dialect::of(shader)? };
        let before = fingerprint(module);

        // DXC marks all signed arithmetic `nsw`, yet shaders hash with it and GPUs wrap.
        let marks: Vec<_> = module.instructions().map(Value::has_no_signed_wrap).collect();
        module.instructions().for_each(|instruction| instruction.set_no_signed_wrap(false));
        optimizer::tame_fast_math(module);
        let breaks = WaveBreaks::cover(shader)?;
        work(&session)?;
        legalize::lower(shader, session.dialect)?;
        breaks.lift();
        legalize::finish(shader, session.dialect)?;
        optimizer::restore_fast_math(module);

        let outcome = Outcome::changed_if(fingerprint(module) != before);
        if outcome == Outcome::Unchanged {
            module.instructions().zip(marks).for_each(|(each, mark)| each.set_no_signed_wrap(mark));
        }
        Ok(outcome)
    }

    /// Runs one pass as if it could see through the guard: again while that frees constants.
    pub fn alone(&self, pass: LlvmPass) -> Result<()> {
        for _ in 0..MAX_ROUNDS {
            self.guarded(pass)?;
            if !fold::guarded_constants(self.shader) {
                break;
            }
        }
        Ok(())
    }

    /// Simplifies until nothing more changes. `each_round` may add work of its own.
    pub fn simplify(&self, mut each_round: impl FnMut(&Self) -> Result<()>) -> Result<()> {
        let mut before = None;
        for _ in 0..MAX_ROUNDS {
            each_round(self)?;
            fold::everything(&Emitter::new(self.shader), self.shader)?;
            if before == Some(fingerprint(self.shader.module())) {
                break;
            }
            before = Some(fingerprint(self.shader.module()));
            ROUND.into_iter().try_for_each(|pass| self.guarded(pass))?;
        }
        Ok(())
    }

    /// Runs one pass once.
    pub fn guarded(&self, pass: LlvmPass) -> Result<()> {
        let guard = Guard::against(pass, self.shader, self.dialect)?;
        pass.run(self.shader.module());
        let narrowings = guard.new_narrowings(self.dialect);
        guard.lift();
        if pass == LlvmPass::InstCombine {
            legalize::lower_arithmetic(self.shader, self.dialect, narrowings)?;
        }
        Ok(())
    }
}
