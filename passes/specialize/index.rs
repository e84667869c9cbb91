//! Takes the index of a load apart into a constant and a variable part.

use inkwell::IntPredicate::{EQ, NE};
use inkwell::values::InstructionOpcode::*;

use crate::dxil::{Call, Op};
use crate::llvm::Value;
use crate::passes::optimizer::emit::choices;

/// Bounds the work for one index.
const MAX_VISITS: u32 = 256;
const MAX_FORMS: usize = 32;
/// Far past any buffer, and far from where arithmetic wraps.
const MAX_NUMBER: i64 = 1 << 24;

/// The values `base + step * k`, where `k` comes from the source's own indices.
#[derive(Clone, PartialEq)]
pub struct Form {
    pub base: i64,
    /// 0 for a constant.
    pub step: i64,
    /// If known, all values lie from `base` to this much above it.
    pub span: Option<i64>,
    /// Whether something variable is subtracted, so that `base` may lie past the array.
    pub falls: bool,
    /// Values that it is likely to take: where a comparison changes, or a loop or a group ends.
    pub hints: Vec<i64>,
}

/// The forms that an index may have.
pub fn forms(index: Value<'_>, group_size: Option<[u32; 3]>) -> Vec<Form> {
    Walk { group_size, ..Walk::default() }.forms(index).unwrap_or_else(|| vec![Form::anything()])
}

impl Form {
    pub fn constant(base: i64) -> Self {
        Self { base, step: 0, span: Some(0), falls: false, hints: Vec::new() }
    }

    fn variable(step: i64, span: Option<i64>) -> Self {
        Self { step, span, ..Self::constant(0) }
    }

    fn anything() -> Self {
        Self { falls: true, ..Self::variable(1, None) }
    }

    pub fn plus(&self, other: &Self) -> Self {
        let moved = |form: &Self, by: i64| Vec::from_iter(form.hints.iter().map(|it| it + by));
        Self {
            base: self.base + other.base,
            step: gcd(self.step, other.step),
            span: self.span.zip(other.span).map(|(a, b)| a + b),
            falls: self.falls || other.falls,
            hints: [moved(self, other.base), moved(other, self.base)].concat(),
        }
    }

    pub fn times(&self, factor: i64) -> Self {
        let lowest = self.base + self.span.filter(|_| factor < 0).unwrap_or(0);
        Self {
            base: lowest * factor,
            step: self.step * factor.abs(),
            span: self.span.map(|it| it * factor.abs()),
            falls: self.falls || factor < 0 && self.step != 0,
            hints: self.hints.iter().map(|it| it.saturating_mul(factor)).filter(is_small).collect(),
        }
    }

    /// The bits that a value may have.
    fn bits(&self) -> i64 {
        let highest = self.span.filter(|_| self.base >= 0).map(|it| self.base + it);
        let below = highest.map_or(-1, |it| (it as u64 + 1).next_power_of_two() as i64 - 1);
        let lowest = self.base | self.step;
        if self.step == 0 { self.base } else { below & -(lowest & -lowest) }
    }
}

fn is_small(number: &i64) -> bool {
    (-MAX_NUMBER..=MAX_NUMBER).contains(number)
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

fn constant(value: Value<'_>) -> Option<i64> {
    let unused = 64_u32.checked_sub(value.ty().integer_width()?)?;
    Some((value.as_u64()? as i64) << unused >> unused).filter(is_small)
}

#[derive(Default)]
struct Walk<'ctx> {
    group_size: Option<[u32; 3]>,
    visits: u32,
    /// The phis that are being taken apart, and whether each has met itself.
    open: Vec<(Value<'ctx>, bool)>,
}

impl<'ctx> Walk<'ctx> {
    fn forms(&mut self, value: Value<'ctx>) -> Option<Vec<Form>> {
        self.visits += 1;
        if self.visits > MAX_VISITS {
            return None;
        }
        if value.is_constant() {
            return Some(vec![Form::constant(constant(value)?)]);
        }
        let mut forms = self.of_instruction(value)?;
        let hints = hints(value, self.group_size);
        forms.iter_mut().filter(|it| it.step != 0).for_each(|it| it.hints.extend(&hints));
        let is_tame = |it: &Form| [it.base, it.step, it.span.unwrap_or(0)].iter().all(is_small);
        (forms.len() <= MAX_FORMS && forms.iter().all(is_tame)).then_some(forms)
    }

    /// Looks through whatever an optimiser may have merged the array's offset into.
    fn of_instruction(&mut self, value: Value<'ctx>) -> Option<Vec<Form>> {
        let (left, right) = (value.operand(0), value.operand(1));
        let number = right.and_then(constant);
        let variable = |step, span| Some(vec![Form::variable(step, span)]);
        let scaled = |forms: Vec<Form>, by| Some(forms.iter().map(|it| it.times(by)).collect());
        match (value.opcode(), number) {
            (Some(Add), _) => self.pairs(value, |a, b| Some(a.plus(b))),
            (Some(Sub), _) => self.pairs(value, |a, b| Some(a.plus(&b.times(-1)))),
            (Some(Or | Xor), _) => self.pairs(value, |a, b| {
                let bits = a.bits() | b.bits();
                let within = (bits > 0).then(|| Form::variable(1, Some(bits)));
                let within = within.map(|it| Form { falls: true, ..it });
                if a.bits() & b.bits() == 0 { Some(a.plus(b)) } else { within }
            }),
            (Some(Mul), Some(factor)) => scaled(self.forms(left?)?, factor),
            (Some(Shl), Some(shift @ 0..24)) => scaled(self.forms(left?)?, 1 << shift),
            (Some(And), Some(mask)) => variable(mask & -mask, (mask >= 0).then_some(mask)),
            (Some(URem), Some(divisor @ 1..)) => variable(1, Some(divisor - 1)),
            (Some(ZExt), _) if left?.ty().integer_width() == Some(1) => variable(1, Some(1)),
            (Some(SExt), _) if left?.ty().integer_width() == Some(1) => {
                Some(vec![Form::constant(-1), Form::constant(0)])
            }
            (Some(ZExt | SExt), _) => self.forms(left?),
            (Some(Select), _) => self.union(choices(value).filter_map(|it| value.operand(it))),
            (Some(Phi), _) => self.of_phi(value),
            _ => {
                let least = Call::of(value).filter(|call| call.op() == Op::UMin);
                let limits = least.into_iter().flat_map(Call::arguments).filter_map(constant);
                variable(1, limits.filter(|&it| it >= 0).min())
            }
        }
    }

    fn pairs(
        &mut self,
        value: Value<'ctx>,
        combine: impl Fn(&Form, &Form) -> Option<Form>,
    ) -> Option<Vec<Form>> {
        let (left, right) = (self.forms(value.operand(0)?)?, self.forms(value.operand(1)?)?);
        left.iter().flat_map(|a| right.iter().map(|b| combine(a, b))).collect()
    }

    fn union(&mut self, values: impl Iterator<Item = Value<'ctx>>) -> Option<Vec<Form>> {
        let forms: Option<Vec<_>> =
            values.filter(|it| !it.is_undef()).map(|it| self.forms(it)).collect();
        Some(forms?.concat())
    }

    /// A loop's counter is its first value plus any number of increments.
    fn of_phi(&mut self, phi: Value<'ctx>) -> Option<Vec<Form>> {
        if let Some((_, has_met_itself)) = self.open.iter_mut().find(|(open, _)| *open == phi) {
            *has_met_itself = true;
            return Some(Vec::new());
        }
        let increment = |it: Value<'ctx>| {
            constant(
                it.operand(1).filter(|_| it.opcode() == Some(Add) && it.operand(0) == Some(phi))?,
            )
        };
        self.open.push((phi, false));
        let starts = self.union(phi.operands().filter(|&it| increment(it).is_none()))?;
        let irregular = self.open.pop().is_some_and(|(_, met)| met).then_some(-1);
        let increments = phi.operands().filter_map(increment).chain(irregular);
        let growth = increments
            .fold(Form::constant(0), |sum, it| sum.plus(&Form::variable(1, None).times(it)));
        Some(starts.iter().map(|start| start.plus(&growth)).collect())
    }
}

/// See [`Form::hints`].
fn hints(value: Value<'_>, group_size: Option<[u32; 3]>) -> Vec<i64> {
    let compared = |user: Value<'_>| {
        user.as_instruction()?.get_icmp_predicate().zip(constant(user.operand(1)?))
    };
    let mut hints = Vec::from_iter(group_size.and_then(|size| last_thread(value, size)));
    for user in value.users() {
        if let Some((predicate, number)) = compared(user) {
            hints
                .extend([number, number + 1].into_iter().filter(|_| !matches!(predicate, EQ | NE)));
        }
        match user.operand(1).filter(|_| user.opcode() == Some(Add)).and_then(constant) {
            Some(number @ ..0) => hints.push(-number),
            Some(step) if value.opcode() == Some(Phi) => {
                hints.extend(
                    user.users().into_iter().filter_map(compared).map(|(_, end)| end - step),
                );
            }
            _ => {}
        }
    }
    hints.sort_unstable();
    hints.dedup();
    hints
}

fn last_thread(id: Value<'_>, group_size: [u32; 3]) -> Option<i64> {
    let call = Call::of(id)?;
    let count = match call.op() {
        Op::FlattenedThreadIdInGroup => group_size.into_iter().fold(1, u32::saturating_mul),
        Op::ThreadId | Op::ThreadIdInGroup => {
            *group_size.get(call.arguments().next()?.as_u32()? as usize)?
        }
        _ => return None,
    };
    Some(i64::from(count) - 1).filter(is_small)
}
