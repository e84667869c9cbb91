//! Lists the cases of a merged instruction, by supposing answers until its operands are known.

use inkwell::IntPredicate::{UGT, ULT};
use inkwell::values::InstructionOpcode::*;

use super::needs::{Need, Needs, can_be_repeated, is_operation, is_table_entry};
use crate::dxil::Op;
use crate::llvm::optimizer::build_copy;
use crate::llvm::{self, Value};
use crate::passes::optimizer::emit::{Emitter, width};

/// These bound the time, and how much the code grows.
const MAX_STEPS: u32 = 1024;
const MAX_DEPTH: u32 = 24;
const MAX_ANSWERS: u64 = 64;

/// A way into a block: its first phi, and the first index that the predecessor has there.
#[derive(Clone, Copy, PartialEq)]
pub struct Edge<'ctx> {
    pub phi: Value<'ctx>,
    pub index: u32,
}

impl<'ctx> Edge<'ctx> {
    /// The edge by which `phi` takes its operand at `index`.
    pub fn of(phi: Value<'ctx>, index: u32) -> Self {
        let same = (0..index).find(|&it| phi.incoming_block(it) == phi.incoming_block(index));
        Self { phi, index: same.unwrap_or(index) }
    }
}

/// The edges that were taken, going back from the merged instruction. They say at what moment a
/// value counts, and how to bring it along.
pub type Route<'ctx> = Vec<Edge<'ctx>>;

/// What an integer was; or by which edge the block of a phi was entered.
#[derive(Clone, PartialEq)]
pub struct Question<'ctx> {
    pub subject: Value<'ctx>,
    pub asks_for_edge: bool,
    pub route: Route<'ctx>,
}

#[derive(PartialEq)]
pub enum Recipe<'ctx> {
    Value(Value<'ctx>, Route<'ctx>),
    /// An instruction again, with these operands.
    Copy(Value<'ctx>, Vec<Recipe<'ctx>>),
}

#[derive(PartialEq)]
pub enum Cases<'ctx> {
    One(Recipe<'ctx>),
    Split(Question<'ctx>, Vec<(u64, Cases<'ctx>)>),
}

impl<'ctx> Cases<'ctx> {
    pub fn of(merged: Value<'ctx>, needs: Needs, emitter: &Emitter<'ctx>) -> Option<Self> {
        Search { needs, emitter, answers: Vec::new(), steps: 0 }.cases(merged).ok()
    }
}

/// Why an operand is not known.
enum Gap<'ctx> {
    /// It depends on a question with these possible answers.
    Open(Question<'ctx>, Vec<u64>),
    /// With the answers so far the instruction is undefined, so it is not reached.
    Impossible,
    Unknown,
}

type Found<'ctx, T> = Result<T, Gap<'ctx>>;

struct Search<'a, 'ctx> {
    needs: Needs,
    emitter: &'a Emitter<'ctx>,
    answers: Vec<(Question<'ctx>, u64)>,
    steps: u32,
}

impl<'ctx> Search<'_, 'ctx> {
    fn cases(&mut self, merged: Value<'ctx>) -> Found<'ctx, Cases<'ctx>> {
        self.steps += 1;
        let (question, answers) = match self.copy(merged, &Route::new(), 0) {
            Err(Gap::Open(..)) if self.steps > MAX_STEPS => return Err(Gap::Unknown),
            Err(Gap::Open(question, answers)) => (question, answers),
            other => return other.map(Cases::One),
        };
        let mut options = Vec::new();
        for answer in answers {
            self.answers.push((question.clone(), answer));
            match self.cases(merged) {
                Err(Gap::Impossible) => {}
                cases => options.push((answer, cases?)),
            }
            self.answers.pop();
        }
        if options.iter().all(|it| it.1 == options[0].1) {
            return options.pop().map(|it| it.1).ok_or(Gap::Impossible);
        }
        Ok(Cases::Split(question, options))
    }

    fn copy(
        &self,
        original: Value<'ctx>,
        route: &Route<'ctx>,
        depth: u32,
    ) -> Found<'ctx, Recipe<'ctx>> {
        let constant = |index| self.constant_operand(original, index, route, depth);
        let op = match is_operation(original) {
            true => Some(constant(0)?.as_u32().and_then(Op::from_repr).ok_or(Gap::Impossible)?),
            false => None,
        };
        let recipe =
            |(index, operand): (u32, Value<'ctx>)| match self.needs.need(op, index, operand) {
                Need::Origin => self.origin(operand, route, depth + 1),
                Need::Constant => Ok(Recipe::Value(constant(index)?, Route::new())),
                Need::Nothing => Ok(match constant(index) {
                    Ok(constant) => Recipe::Value(constant, Route::new()),
                    Err(_) => Recipe::Value(operand, route.clone()),
                }),
            };
        Ok(Recipe::Copy(
            original,
            (0..).zip(original.operands()).map(recipe).collect::<Found<'_, _>>()?,
        ))
    }

    fn origin(
        &self,
        value: Value<'ctx>,
        route: &Route<'ctx>,
        depth: u32,
    ) -> Found<'ctx, Recipe<'ctx>> {
        let block = value.as_instruction().and_then(|it| it.get_parent());
        let is_at_hand =
            route.is_empty() || block.is_none_or(|it| it.get_previous_basic_block().is_none());
        match self.chosen(value, route, depth)? {
            Some((choice, route)) => self.origin(choice, &route, depth + 1),
            None if value.is_undef() => Err(Gap::Impossible),
            None if is_table_entry(value) => {
                Ok(Recipe::Value(self.constant(value, route, depth)?, Route::new()))
            }
            None if is_at_hand && !self.needs.is_mixed(value, 0) => {
                Ok(Recipe::Value(value, Route::new()))
            }
            None if can_be_repeated(value) => self.copy(value, route, depth),
            None => Err(Gap::Unknown),
        }
    }

    /// What a phi or a select passes on; `None` for other values.
    fn chosen(
        &self,
        value: Value<'ctx>,
        route: &Route<'ctx>,
        depth: u32,
    ) -> Found<'ctx, Option<(Value<'ctx>, Route<'ctx>)>> {
        let block = value.as_instruction().and_then(|it| it.get_parent());
        let (index, route) = match value.opcode().zip(block) {
            _ if depth > MAX_DEPTH => return Err(Gap::Unknown),
            Some((Select, _)) => {
                let condition = self.constant_operand(value, 0, route, depth)?;
                (if condition.as_u64() == Some(1) { 1 } else { 2 }, route.clone())
            }
            Some((Phi, block)) => {
                let phi = llvm::instructions_in(block).next().unwrap_or(value);
                if route.iter().any(|edge| edge.phi == phi) {
                    return Err(Gap::Unknown);
                }
                let edges = (0..phi.operand_count()).filter(|&it| Edge::of(phi, it).index == it);
                let question = Question { subject: phi, asks_for_edge: true, route: route.clone() };
                let edge = Edge { phi, index: self.ask(question, edges.map(u64::from))? as u32 };
                let mut own = 0..value.operand_count();
                let own =
                    own.find(|&it| value.incoming_block(it) == phi.incoming_block(edge.index));
                (own.ok_or(Gap::Unknown)?, [route, &[edge][..]].concat())
            }
            _ => return Ok(None),
        };
        Ok(Some((value.operand(index).ok_or(Gap::Unknown)?, route)))
    }

    fn ask(
        &self,
        question: Question<'ctx>,
        possible: impl Iterator<Item = u64>,
    ) -> Found<'ctx, u64> {
        let answer = self.answers.iter().find(|it| it.0 == question);
        answer.map(|it| it.1).ok_or_else(|| Gap::Open(question, possible.collect()))
    }

    /// An operand as a constant. One that cannot be worked out is asked for, if it has few values.
    fn constant_operand(
        &self,
        user: Value<'ctx>,
        index: u32,
        route: &Route<'ctx>,
        depth: u32,
    ) -> Found<'ctx, Value<'ctx>> {
        let subject = user.operand(index).ok_or(Gap::Unknown)?;
        // A condition has two values however it comes about.
        let is_condition = width(subject.ty()) == 1 && !subject.is_constant();
        match if is_condition {
            Err(Gap::Unknown)
        } else {
            self.constant(subject, route, depth + 1)
        } {
            Err(Gap::Unknown) => {
                let limit =
                    self.limit(user, index).filter(|&it| it <= MAX_ANSWERS).ok_or(Gap::Unknown)?;
                let question = Question { subject, asks_for_edge: false, route: route.clone() };
                Ok(subject.ty().integer(self.ask(question, (0..limit).rev())?))
            }
            other => other,
        }
    }

    fn constant(
        &self,
        value: Value<'ctx>,
        route: &Route<'ctx>,
        depth: u32,
    ) -> Found<'ctx, Value<'ctx>> {
        if value.is_constant() {
            return Ok(value);
        }
        if let Some((choice, route)) = self.chosen(value, route, depth)? {
            return self.constant(choice, &route, depth + 1);
        }
        let is_exact = match value.opcode() {
            Some(Add | Sub | Mul | Shl | LShr | AShr | And | Or | Xor | Trunc | ZExt | SExt) => {
                true
            }
            Some(GetElementPtr | ExtractValue) => true,
            _ => is_table_entry(value),
        };
        if !is_exact {
            return Err(Gap::Unknown);
        }
        let operands =
            (0..value.operand_count()).map(|it| self.constant_operand(value, it, route, depth));
        let operands = operands.collect::<Found<'_, Vec<_>>>()?;
        let copy = build_copy(self.emitter.before(value), value);
        (0..).zip(operands).for_each(|(index, operand)| copy.set_operand(index, operand));
        let result = copy.evaluated();
        copy.erase();
        result.ok_or(Gap::Unknown)
    }

    /// A number that an integer operand stays below.
    fn limit(&self, user: Value<'ctx>, index: u32) -> Option<u64> {
        let operand = user.operand(index).filter(|it| it.ty().integer_width().is_some())?;
        let table = user.indexed_type().filter(|_| index == 2).map(|it| it.element_count());
        let guards = operand.users().into_iter().filter_map(|test| {
            let bound = test.operand(1)?.as_u64().filter(|_| test.opcode() == Some(ICmp))?;
            match test.as_instruction()?.get_icmp_predicate()? {
                ULT => self.is_decided(test, true, user).then_some(bound),
                UGT => self.is_decided(test, false, user).then_some(bound.saturating_add(1)),
                _ => None,
            }
        });
        let bits = (1..=MAX_ANSWERS.ilog2())
            .map(|it| 1 << it)
            .find(|&it| user.has_operand_below(index, it));
        guards.chain(table).chain(bits).min()
    }

    /// Whether a test has this outcome: by an answer, or since only that leads to `user`.
    fn is_decided(&self, test: Value<'ctx>, outcome: bool, user: Value<'ctx>) -> bool {
        let leads_there = |branch: Value<'ctx>| {
            let block = user.as_instruction().and_then(|it| it.get_parent());
            let has_one_entry = block
                .and_then(|it| it.get_first_use())
                .is_some_and(|it| it.get_next_use().is_none());
            branch.opcode() == Some(Br)
                && has_one_entry
                && branch.successors().nth((!outcome).into()) == block
        };
        let is_answer = |(question, answer): &(Question<'ctx>, u64)| {
            question.subject == test && *answer == u64::from(outcome)
        };
        self.answers.iter().any(is_answer) || test.users().into_iter().any(leads_there)
    }
}
