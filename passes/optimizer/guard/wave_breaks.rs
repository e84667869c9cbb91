//! DXC keeps a wave operation that precedes a `break` inside its loop, with a branch on
//! `@dx.break.cond`. That is a constant, but only the driver may fold it.

use inkwell::values::InstructionOpcode::{self as Opcode, ICmp, Load};

use super::veils::{Veil, Veils};
use crate::Result;
use crate::dxil::Shader;
use crate::llvm::Value;

pub struct WaveBreaks<'ctx>(Veils<'ctx>);

impl<'ctx> WaveBreaks<'ctx> {
    pub fn cover(shader: &Shader<'ctx>) -> Result<Self> {
        let mut veils = Veils::new(shader);
        let Some(global) = shader.module().get_global("dx.break.cond") else {
            return Ok(Self(veils));
        };
        let is_read =
            |value| source(value, Load).is_some_and(|it| it.base_pointer() == global.into());
        let is_test = |value| source(value, ICmp).is_some_and(is_read);
        let instructions = || shader.module().instructions();
        // Each branch has its own, or LLVM would learn the condition from an earlier one.
        let branches = instructions().filter(|it| it.operand(0).is_some_and(is_test));
        for branch in Vec::from_iter(branches.filter(|it| it.opcode() != Some(Opcode::Phi))) {
            veils.cover_operand(branch, 0, Veil::Fixed)?;
        }
        for load in Vec::from_iter(instructions().filter(|&it| is_read(it))) {
            veils.cover_operand(load, 0, Veil::Plain)?;
        }
        Ok(Self(veils))
    }

    pub fn lift(self) {
        self.0.lift(|_| true);
    }
}

fn source(value: Value<'_>, opcode: Opcode) -> Option<Value<'_>> {
    value.operand(0).filter(|_| value.opcode() == Some(opcode))
}
