//! Hides from LLVM what it would get wrong, where DXIL means something else than LLVM does.
//!
//! A *veil* is a call that returns its operand, though LLVM cannot know that. A *stand-in* is a
//! second declaration of an operation, whose calls LLVM cannot merge with those of the first.

mod accesses;
mod stand_ins;
mod unrolling;
mod veils;
mod wave_breaks;

use accesses::HeldAccesses;
use inkwell::values::InstructionOpcode as Opcode;
use rustc_hash::FxHashMap;
use stand_ins::StandIns;
use veils::{Veil, Veils, is_veil};
pub use wave_breaks::WaveBreaks;

use super::dialect::Dialect;
use super::emit::width;
use crate::Result;
use crate::dxil::{Call, Shader};
use crate::llvm::optimizer::LlvmPass;
use crate::llvm::{ModuleRef, Value};

/// Runs one of LLVM's passes under guard. Returns the truncations to minimum precision that it
/// added, counting on them to drop bits; only `instcombine` makes those.
pub fn run<'ctx>(
    pass: LlvmPass,
    shader: &Shader<'ctx>,
    dialect: Dialect,
) -> Result<Vec<Value<'ctx>>> {
    let guard = Guard::against(pass, shader, dialect)?;
    pass.run(shader.module(), unrolling::is_wanted);
    let may_narrow = pass == LlvmPass::InstCombine && dialect.has_minimum_precision;
    let narrowings = if may_narrow { guard.new_narrowings() } else { Vec::new() };
    guard.lift();
    Ok(narrowings)
}

struct Guard<'ctx> {
    module: ModuleRef<'ctx>,
    veils: Veils<'ctx>,
    stand_ins: StandIns<'ctx>,
    accesses: HeldAccesses<'ctx>,
}

impl<'ctx> Guard<'ctx> {
    /// Prepares the shader for one of LLVM's passes.
    fn against(pass: LlvmPass, shader: &Shader<'ctx>, dialect: Dialect) -> Result<Self> {
        let mut guard = Self {
            module: shader.module().clone(),
            veils: Veils::new(shader),
            stand_ins: StandIns::new(shader),
            accesses: HeldAccesses::against(pass, shader.module()),
        };
        for instruction in Vec::from_iter(shader.module().instructions()) {
            if let Some(call) = Call::of(instruction) {
                guard.cover_call(call)?;
                continue;
            }
            guard.cover_meaning(instruction)?;
            if pass == LlvmPass::InstCombine {
                guard.cover_form(instruction, dialect)?;
            }
        }
        if pass == LlvmPass::SimplifyCfg {
            guard.cover_joins()?;
        }
        Ok(guard)
    }

    fn cover_call(&mut self, call: Call<'ctx>) -> Result<()> {
        self.stand_ins.adapt(call);
        // Tells an operand that the operation ignores from one that turns out uninitialised.
        for (index, argument) in (1..).zip(call.arguments()) {
            if argument.is_undef() {
                self.veils.mark_unused(call.value(), index)?;
            }
        }
        Ok(())
    }

    fn cover_meaning(&mut self, instruction: Value<'ctx>) -> Result<()> {
        for index in guarded_operands(instruction) {
            self.veils.cover_operand(instruction, index, Veil::Plain)?;
        }
        if is_precise(instruction) {
            self.veils.cover_result(instruction)?;
        }
        self.veils.cover_non_uniform(instruction)
    }

    /// `instcombine` also prefers forms that DXIL forbids: phis of pointers and of structures,
    /// casts of pointers, and 16-bit integers that may really have more bits.
    fn cover_form(&mut self, instruction: Value<'ctx>, dialect: Dialect) -> Result<()> {
        let is_loose =
            |value: Value<'ctx>| dialect.has_minimum_precision && width(value.ty()) == 16;
        let (Some(opcode), Some(first)) = (instruction.opcode(), instruction.operand(0)) else {
            return Ok(());
        };
        match opcode {
            Opcode::Load | Opcode::ExtractValue => self.veils.cover_result(instruction),
            Opcode::ZExt | Opcode::SExt if is_loose(first) => self.veils.cover_result(instruction),
            Opcode::Store => self.veils.cover_operand(instruction, 0, Veil::Plain),
            Opcode::BitCast | Opcode::AddrSpaceCast if first.address_space().is_some() => {
                self.veils.cover_operand(instruction, 0, Veil::Plain)
            }
            Opcode::Trunc if is_loose(instruction) => {
                self.veils.cover_operand(instruction, 0, Veil::Plain)
            }
            _ => Ok(()),
        }
    }

    /// Lanes meet again where paths join. `simplifycfg` would route some of them around a join
    /// that only branches on, and they would reach the code after it apart.
    fn cover_joins(&mut self) -> Result<()> {
        let blocks = self.module.get_functions().flat_map(|it| it.get_basic_blocks());
        let ends =
            Vec::from_iter(blocks.filter_map(|it| Some((it, Value::from(it.get_terminator()?)))));
        let mut entrances = FxHashMap::<_, u32>::default();
        for successor in ends.iter().flat_map(|(_, end)| end.successors()) {
            *entrances.entry(successor).or_default() += 1;
        }
        for (block, end) in ends {
            let chooses =
                end.successors().count() > 1 && end.operand(0).is_some_and(|it| !it.is_constant());
            if chooses && entrances.get(&block) > Some(&1) {
                self.veils.cover_operand(end, 0, Veil::Fixed)?;
            }
        }
        Ok(())
    }

    /// The truncations to 16 bits that have no veil, so that LLVM must have added them.
    fn new_narrowings(&self) -> Vec<Value<'ctx>> {
        let is_new = |&value: &Value<'ctx>| {
            value.opcode() == Some(Opcode::Trunc)
                && width(value.ty()) == 16
                && !value.operand(0).is_some_and(is_veil)
        };
        self.module.instructions().filter(is_new).collect()
    }

    fn lift(self) {
        self.accesses.release(&self.module);
        self.stand_ins.restore();
        self.veils.lift(|veil| veil != Veil::Unused);
        // While the marks stand, an operand that is `undef` is one that the operation needs.
        for call in self.module.instructions().filter(|&it| Call::of(it).is_some()) {
            for (index, operand) in (0..).zip(call.operands()).filter(|(_, it)| it.is_undef()) {
                call.set_operand(index, operand.ty().zero());
            }
        }
        self.veils.lift(|veil| veil == Veil::Unused);
    }
}

/// Arithmetic that is not `fast`.
fn is_precise(instruction: Value<'_>) -> bool {
    use Opcode::{FAdd, FDiv, FMul, FRem, FSub};
    matches!(instruction.opcode(), Some(FAdd | FSub | FMul | FDiv | FRem)) && !instruction.is_fast()
}

/// The operands that LLVM must not reason about: those of precise arithmetic, and those for which
/// Direct3D defines what LLVM leaves undefined, a zero divisor and a conversion out of range.
pub fn guarded_operands(instruction: Value<'_>) -> std::ops::Range<u32> {
    use Opcode::{FPToSI, FPToUI, SDiv, SRem, UDiv, URem};
    let is_plain_divisor = || {
        let all_ones = instruction.ty().integer(u64::MAX);
        instruction
            .operand(1)
            .is_some_and(|it| it.as_u64().is_some_and(|n| n != 0) && it != all_ones)
    };
    match instruction.opcode() {
        Some(FPToSI | FPToUI) => 0..1,
        Some(SDiv | SRem | UDiv | URem) if !is_plain_divisor() => 1..2,
        _ if is_precise(instruction) => 0..2,
        _ => 0..0,
    }
}
