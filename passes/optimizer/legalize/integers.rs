//! Widens integers of widths that DXIL lacks. A widened value has zeros above its own bits.

use inkwell::IntPredicate::{SGE, SGT, SLE, SLT};
use inkwell::values::InstructionOpcode::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::is_foreign;
use crate::Result;
use crate::dxil::Shader;
use crate::llvm::optimizer::in_order;
use crate::llvm::{Type, Value};
use crate::passes::optimizer::dialect::Dialect;
use crate::passes::optimizer::emit::{Emitter, not_dxil, operand, width};

/// `narrowings` have a width that DXIL has, but are widened too, with all computed from them.
pub fn widen<'ctx>(
    emitter: &Emitter<'ctx>,
    shader: &Shader<'ctx>,
    dialect: Dialect,
    mut narrowings: Vec<Value<'ctx>>,
) -> Result<()> {
    let lacks = |value: &Value<'_>| !dialect.has_width(width(value.ty()));
    let mut narrow: FxHashSet<_> = shader.module().instructions().filter(lacks).collect();
    while let Some(value) = narrowings.pop() {
        if narrow.insert(value) {
            narrowings.extend(value.users().into_iter().filter(|user| user.ty() == value.ty()));
        }
    }
    if narrow.is_empty() {
        return Ok(());
    }

    let is_affected = |it: &Value<'ctx>| it.operands().chain([*it]).any(|it| narrow.contains(&it));
    let affected: Vec<_> =
        shader.module().get_functions().flat_map(in_order).filter(is_affected).collect();
    let mut widener = Widener { emitter, widened: FxHashMap::default() };
    for &old in &affected {
        emitter.before(old);
        match widener.rebuild(old, narrow.contains(&old))? {
            Some(new) if narrow.contains(&old) => _ = widener.widened.insert(old, new),
            Some(new) => old.replace_by(new),
            None => {}
        }
    }
    let replaced = Vec::from_iter(affected.into_iter().filter(|it| narrow.contains(it)));
    for &phi in replaced.iter().filter(|it| it.opcode() == Some(Phi)) {
        for (index, incoming) in (0..).zip(phi.operands()) {
            let end = phi.incoming_block(index).and_then(|block| block.get_terminator());
            end.inspect(|end| emitter.position_before(end));
            widener.widened[&phi].set_operand(index, widener.unsigned(incoming)?);
        }
    }
    replaced.into_iter().for_each(Value::erase);
    Ok(())
}

/// Whether an instruction can take or give wider integers than it does.
pub fn can_widen(instruction: Value<'_>) -> bool {
    match instruction.opcode() {
        Some(Call) => is_foreign(instruction),
        Some(ExtractValue) => instruction.operand(0).is_some_and(is_foreign),
        opcode => {
            !matches!(opcode, Some(Load | Store | BitCast | Return | AtomicRMW | AtomicCmpXchg))
        }
    }
}

struct Widener<'a, 'ctx> {
    emitter: &'a Emitter<'ctx>,
    widened: FxHashMap<Value<'ctx>, Value<'ctx>>,
}

impl<'ctx> Widener<'_, 'ctx> {
    /// What replaces an instruction with a narrow result or operand; `None` if it was edited.
    fn rebuild(&self, old: Value<'ctx>, is_narrow: bool) -> Result<Option<Value<'ctx>>> {
        let (emitter, opcode) = (self.emitter, old.opcode().ok_or_else(|| not_dxil(old))?);
        let ty = if is_narrow { self.wide_type(old)? } else { old.ty() };
        let unsigned = |index| self.unsigned(operand(old, index)?);
        let signed = |index| self.signed(operand(old, index)?);
        let trim = |new| if is_narrow { self.trim(new, width(old.ty())) } else { Ok(new) };
        Ok(Some(match opcode {
            Phi => emitter.merge_like(old, ty)?,
            Select => emitter.select(operand(old, 0)?, unsigned(1)?, unsigned(2)?)?,
            Add | Sub | Mul | Shl => trim(emitter.binary(opcode, unsigned(0)?, unsigned(1)?)?)?,
            And | Or | Xor | LShr | UDiv | URem => {
                emitter.binary(opcode, unsigned(0)?, unsigned(1)?)?
            }
            AShr => trim(emitter.binary(opcode, signed(0)?, unsigned(1)?)?)?,
            SDiv | SRem => trim(emitter.binary(opcode, signed(0)?, signed(1)?)?)?,
            ICmp => match old.as_instruction().and_then(|it| it.get_icmp_predicate()) {
                Some(test @ (SGT | SGE | SLT | SLE)) => {
                    emitter.compare(test, signed(0)?, signed(1)?)?
                }
                Some(test) => emitter.compare(test, unsigned(0)?, unsigned(1)?)?,
                None => return Err(not_dxil(old)),
            },
            Trunc => trim(emitter.resize(ZExt, unsigned(0)?, ty)?)?,
            ZExt => emitter.resize(ZExt, unsigned(0)?, ty)?,
            SExt => trim(emitter.resize(SExt, signed(0)?, ty)?)?,
            UIToFP => emitter.cast(opcode, unsigned(0)?, ty)?,
            SIToFP => emitter.cast(opcode, signed(0)?, ty)?,
            FPToUI | FPToSI => trim(emitter.cast(opcode, operand(old, 0)?, ty)?)?,
            Switch => {
                old.widen_switch(unsigned(0)?);
                return Ok(None);
            }
            _ => return Err(not_dxil(old)),
        }))
    }

    fn wide_type(&self, value: Value<'ctx>) -> Result<Type<'ctx>> {
        match value.ty().integer_width() {
            Some(..=32) => Ok(self.emitter.context().i32_type().into()),
            Some(..=64) => Ok(self.emitter.context().i64_type().into()),
            _ => Err(not_dxil(value)),
        }
    }

    fn trim(&self, wide: Value<'ctx>, bits: u32) -> Result<Value<'ctx>> {
        self.emitter.with(And, wide, u64::MAX >> (64 - bits))
    }

    fn unsigned(&self, value: Value<'ctx>) -> Result<Value<'ctx>> {
        match self.widened.get(&value) {
            Some(&wide) => Ok(wide),
            None => self.emitter.resize(ZExt, value, self.wide_type(value)?),
        }
    }

    fn signed(&self, value: Value<'ctx>) -> Result<Value<'ctx>> {
        let Some(&wide) = self.widened.get(&value) else {
            return self.emitter.resize(SExt, value, self.wide_type(value)?);
        };
        let spare = u64::from(width(wide.ty()) - width(value.ty()));
        self.emitter.with(AShr, self.emitter.with(Shl, wide, spare)?, spare)
    }
}
