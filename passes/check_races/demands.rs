//! When a read counts. DXC reads a scalar at a constant place even in threads whose source does
//! not, and then drops the value: `if (id == 0) x = total` becomes a load and a `select`. So such a
//! read is checked where its value is needed, and only if it is.

use std::iter;

use inkwell::values::InstructionOpcode::{self as Opcode, And, Or, Phi, Select};
use inkwell::values::IntValue;
use rustc_hash::{FxHashMap, FxHashSet};

use super::accesses::{Access, Kind};
use crate::Result;
use crate::analysis::ControlFlow;
use crate::analysis::needs::Barrier;
use crate::dxil::{Builder, Call};
use crate::llvm::{Effects, Value};

/// The compiler moves only a few instructions out of a branch. A read that is used further, or in
/// more ways, is checked where it stands.
const MAX_STEPS: usize = 24;
const MAX_DEMANDS: usize = 4;

/// An instruction before which to check an access, and what must hold for that.
#[derive(Clone, PartialEq)]
pub struct Demand<'ctx> {
    pub place: Value<'ctx>,
    conditions: Vec<(IntValue<'ctx>, bool)>,
}

impl<'ctx> Demand<'ctx> {
    pub fn holds(&self, builder: &Builder<'ctx>) -> Result<IntValue<'ctx>> {
        let each = self.conditions.iter().map(|&(condition, wanted)| match wanted {
            true => Ok(condition),
            false => Ok(builder.build_not(condition, "")?),
        });
        builder.all(each.collect::<Result<Vec<_>>>()?)
    }
}

/// `order` numbers the instructions, each after those that dominate it.
pub fn of<'ctx>(
    flow: &ControlFlow<'ctx>,
    order: &FxHashMap<Value<'ctx>, usize>,
    access: &Access<'ctx>,
) -> Vec<Demand<'ctx>> {
    let at_once = Demand { place: access.instruction, conditions: Vec::new() };
    if access.kind != Kind::Read || !access.pointer.is_constant() {
        return vec![at_once];
    }
    let is_at_once =
        |it: &Demand<'ctx>| it.conditions.is_empty() && it.place.block() == at_once.place.block();
    let found = follow(flow, &at_once).filter(|found| !found.iter().any(is_at_once));
    let Some(mut found) = found else { return vec![at_once] };
    // Users come in no fixed order, and that must not reach the output.
    found.sort_by_cached_key(|Demand { place, conditions }| {
        let each = conditions.iter().map(|&(it, wanted)| (order.get(&it.into()), wanted));
        (order.get(place), conditions.len(), Vec::from_iter(each))
    });
    let mut kept = Vec::<Demand<'ctx>>::new();
    for demand in found {
        let covers = |earlier: &Demand<'ctx>| {
            let blocks = earlier.place.block().zip(demand.place.block());
            blocks.is_some_and(|(earlier, later)| flow.dominates(earlier, later))
                && earlier.conditions.iter().all(|it| demand.conditions.contains(it))
        };
        if !kept.iter().any(covers) {
            kept.push(demand);
        }
    }
    if kept.len() > MAX_DEMANDS { vec![at_once] } else { kept }
}

/// Follows a value through arithmetic to where it is needed. `None` if that leads too far.
fn follow<'ctx>(flow: &ControlFlow<'ctx>, load: &Demand<'ctx>) -> Option<Vec<Demand<'ctx>>> {
    let (mut pending, mut found, mut steps) = (vec![load.clone()], Vec::new(), 0..MAX_STEPS);
    while let Some(carrier) = pending.pop() {
        let value = carrier.place;
        for user in value.users() {
            steps.next()?;
            let guard = guard(value, user);
            // Past a `select`, only the next of a nest tells more.
            let is_decided = !carrier.conditions.is_empty() && guard.is_none();
            if is_decided || is_parted(flow, value, user) {
                found.push(carrier.clone());
            } else if user.opcode() == Some(Phi) {
                // The load may stand in for one after the merge, which the source may not reach.
                found.extend(edges(value, user).filter(|_| !is_only_chosen(user)));
            } else {
                let conditions = carrier.conditions.iter().copied().chain(guard).collect();
                let goes_on = guard.is_some() || is_pure(user);
                if goes_on { &mut pending } else { &mut found }
                    .push(Demand { place: user, conditions });
            }
        }
    }
    Some(found)
}

/// The branches by which `merge` gets `value`.
fn edges<'ctx>(value: Value<'ctx>, merge: Value<'ctx>) -> impl Iterator<Item = Demand<'ctx>> {
    (0..).zip(merge.operands()).filter(move |it| it.1 == value).filter_map(move |(index, _)| {
        let place = Value::from(merge.incoming_block(index)?.get_terminator()?);
        let leads = Vec::from_iter(place.successors().map(|to| Some(to) == merge.block()));
        let condition = match (place.opcode(), &leads[..]) {
            (Some(Opcode::Br), &[first, second]) if first != second => {
                place.operand(0)?.as_int().zip(Some(first))
            }
            _ => None,
        };
        Some(Demand { place, conditions: Vec::from_iter(condition) })
    })
}

/// The condition, and its outcome, without which `user` ignores `value`.
fn guard<'ctx>(value: Value<'ctx>, user: Value<'ctx>) -> Option<(IntValue<'ctx>, bool)> {
    let mut places = (0..).zip(user.operands()).filter(|it| it.1 == value).map(|it| it.0);
    let (place, opcode) = (places.next().filter(|_| places.next().is_none())?, user.opcode()?);
    let (condition, wanted) = match opcode {
        Select if place > 0 => (user.operand(0)?, place == 1),
        And | Or => (user.operand(1 - place)?, opcode == And),
        _ => return None,
    };
    Some((condition.as_int().filter(|it| it.get_type().get_bit_width() == 1)?, wanted))
}

fn is_only_chosen(merge: Value<'_>) -> bool {
    merge.users().into_iter().all(|user| guard(merge, user).is_some())
}

fn is_pure(user: Value<'_>) -> bool {
    use Opcode::{AtomicCmpXchg, AtomicRMW, Br, Load, Return, Store, Switch};
    match (Call::of(user), user.opcode()) {
        (Some(call), _) => call.op().effects() == Effects::Pure,
        (None, opcode) => !matches!(
            opcode,
            Some(Opcode::Call | AtomicCmpXchg | AtomicRMW | Br | Load | Return | Store | Switch)
        ),
    }
}

/// Whether a barrier may come between `value` and its `user`. No read is moved over one.
fn is_parted<'ctx>(flow: &ControlFlow<'ctx>, value: Value<'ctx>, user: Value<'ctx>) -> bool {
    let mut seen = FxHashSet::default();
    let mut pending = match user.opcode() {
        Some(Phi) => Vec::from_iter(edges(value, user).filter_map(|it| it.place.as_instruction())),
        _ => Vec::from_iter(user.as_instruction()),
    };
    while let Some(last) = pending.pop() {
        let backwards = iter::successors(Some(last), |it| it.get_previous_instruction());
        match backwards.map(Value::from).find(|&it| it == value || Barrier::syncing(it).is_some()) {
            Some(found) if found == value => {}
            Some(_) => return true,
            None => {
                let earlier = last.get_parent().into_iter().flat_map(|it| flow.predecessors(it));
                pending.extend(
                    earlier.filter(|&it| seen.insert(it)).filter_map(|it| it.get_terminator()),
                );
            }
        }
    }
    false
}
