//! Undoes LLVM's merging of like instructions from the arms of a branch, where that has made
//! something vary that DXIL wants fixed: an opcode, a column, a handle, the variable of an access.
//!
//! The instruction is copied for each case, behind a branch on whatever decides the case.

mod cases;
mod needs;

use cases::{Cases, Edge, Question, Recipe};
use inkwell::IntPredicate::EQ;
use inkwell::basic_block::BasicBlock;
use needs::Needs;

use crate::Result;
use crate::dxil::{Shader, unused};
use crate::llvm::Value;
use crate::llvm::optimizer::{build_copy, in_order};
use crate::passes::optimizer::emit::{Emitter, basic, basic_type, not_dxil};

/// Tells whether there was anything to undo. What has no list of cases stays as it is.
pub fn lower(shader: &Shader<'_>) -> Result<bool> {
    let needs = Needs::of(shader)?;
    if !shader.module().instructions().any(|it| needs.is_merged(it)) {
        return Ok(false);
    }
    let copier = Copier { code: Emitter::new(shader), phis: Emitter::new(shader) };
    let mut operands = Vec::new();
    for merged in Vec::from_iter(shader.module().get_functions().flat_map(in_order)) {
        let cases = needs.is_merged(merged).then(|| Cases::of(merged, needs, &copier.phis));
        if let Some(cases) = cases.flatten() {
            operands.extend(merged.operands());
            copier.replace(merged, &cases)?;
        }
    }
    unused::erase(operands);
    Ok(true)
}

struct Copier<'ctx> {
    code: Emitter<'ctx>,
    /// Works elsewhere, while `code` keeps its place.
    phis: Emitter<'ctx>,
}

impl<'ctx> Copier<'ctx> {
    fn replace(&self, merged: Value<'ctx>, cases: &Cases<'ctx>) -> Result<()> {
        let code = self.code.before(merged);
        let mut result = None;
        if let Cases::One(recipe) = cases {
            result = Some(self.make(recipe)?);
        } else {
            let instruction = merged.as_instruction().ok_or_else(|| not_dxil(merged))?;
            let mut copies = Vec::new();
            self.branch(cases, code.open_block_before(instruction, "")?, &mut copies)?;
            if merged.is_used() {
                let phi = code.before(merged).build_phi(basic_type(merged.ty())?, "")?;
                for (copy, block) in copies {
                    phi.add_incoming(&[(&basic(copy)?, block)]);
                }
                result = Some(phi.as_instruction().into());
            }
        }
        result.filter(|_| merged.is_used()).inspect(|&it| merged.replace_all_uses_with(it));
        merged.erase();
        Ok(())
    }

    fn branch(
        &self,
        cases: &Cases<'ctx>,
        end: BasicBlock<'ctx>,
        copies: &mut Vec<(Value<'ctx>, BasicBlock<'ctx>)>,
    ) -> Result<()> {
        let code = &self.code;
        let (question, options) = match cases {
            Cases::Split(question, options) => (question, options),
            Cases::One(recipe) => {
                let copy = self.make(recipe)?;
                copies.extend(code.get_insert_block().map(|block| (copy, block)));
                code.build_unconditional_branch(end)?;
                return Ok(());
            }
        };
        let answer = self.answer(question)?;
        for (position, (number, inner)) in (1..).zip(options) {
            if position == options.len() {
                return self.branch(inner, end, copies);
            }
            let is_it = match (answer.ty().integer_width(), number) {
                (Some(1), 1) => answer,
                _ => code.compare(EQ, answer, answer.ty().integer(*number))?,
            };
            let [then, otherwise] = [(); 2].map(|()| code.context().prepend_basic_block(end, ""));
            code.build_conditional_branch(basic(is_it)?.into_int_value(), then, otherwise)?;
            code.position_at_end(then);
            self.branch(inner, end, copies)?;
            code.position_at_end(otherwise);
        }
        Ok(())
    }

    fn answer(&self, question: &Question<'ctx>) -> Result<Value<'ctx>> {
        let mut answer = question.subject;
        if question.asks_for_edge {
            let word = self.phis.context().i32_type().into();
            answer = self.phis.merge_like(question.subject, word)?;
            for index in 0..answer.operand_count() {
                answer.set_operand(index, word.integer(Edge::of(answer, index).index.into()));
            }
        }
        self.carry(answer, &question.route)
    }

    fn make(&self, recipe: &Recipe<'ctx>) -> Result<Value<'ctx>> {
        match recipe {
            Recipe::Value(value, route) => self.carry(*value, route),
            Recipe::Copy(original, operands) => {
                let operands =
                    operands.iter().map(|it| self.make(it)).collect::<Result<Vec<_>>>()?;
                let copy = build_copy(&self.code, *original);
                (0..).zip(operands).for_each(|(index, operand)| copy.set_operand(index, operand));
                Ok(copy)
            }
        }
    }

    /// Brings a value from the far end of a route to its start, through new phis.
    fn carry(&self, value: Value<'ctx>, route: &[Edge<'ctx>]) -> Result<Value<'ctx>> {
        if value.is_constant() {
            return Ok(value);
        }
        route.iter().rev().try_fold(value, |value, edge| {
            let phi = self.phis.merge_like(edge.phi, value.ty())?;
            for index in 0..phi.operand_count() {
                let is_taken = phi.incoming_block(index) == phi.incoming_block(edge.index);
                phi.set_operand(index, if is_taken { value } else { value.ty().zero() });
            }
            Ok(phi)
        })
    }
}
