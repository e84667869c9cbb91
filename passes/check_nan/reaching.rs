//! `check-nan<log;reaching>`: each number on the way to an output is shadowed by the site to blame
//! if it is not finite. That is an operand's, if the operand is not finite either, or else its own.

use inkwell::IntPredicate::NE;
use inkwell::values::InstructionOpcode::{Load, Phi, Select, Store};
use inkwell::values::{FunctionValue, IntValue, PhiValue};
use rustc_hash::{FxHashMap, FxHashSet};

use super::sites::{is_variable, operation};
use crate::Result;
use crate::llvm::optimizer::in_order;
use crate::llvm::{TypeKind, Value};
use crate::passes::check_outputs::{NAN, sinks};
use crate::probe::{Log, Variable};

/// A variable in memory, as one function sees it.
type Memory<'ctx> = (Option<FunctionValue<'ctx>>, Value<'ctx>);

#[derive(Default)]
struct Shadows<'ctx> {
    blames: FxHashMap<Value<'ctx>, IntValue<'ctx>>,
    tests: FxHashMap<Value<'ctx>, IntValue<'ctx>>,
    /// The blame for the last NaN or infinity that was stored anywhere in a variable.
    in_memory: FxHashMap<Memory<'ctx>, Variable<'ctx>>,
    phis: Vec<(Value<'ctx>, PhiValue<'ctx>)>,
}

pub fn check_all(log: &mut Log<'_, '_>) -> Result<()> {
    let sinks = sinks(log)?;
    let needed = leading_to(sinks.iter().flat_map(|sink| sink.values.clone()), log.instructions());
    let code = log.shader().module().get_functions().flat_map(in_order);
    let code: Vec<_> = code.filter(|it| needed.contains(it)).collect();
    let mut shadows = Shadows::default();
    code.into_iter().try_for_each(|value| shadows.follow(log, value))?;
    shadows.close_phis(log)?;

    for sink in sinks {
        let builder = log.before(sink.call.value())?;
        let place = builder.u32(log.place()?);
        for value in sink.values {
            let blamed = shadows.blame(log, value, sink.call.value())?;
            for number in builder.components(value)? {
                let words = builder.words(number)?;
                let shown = match words[..] {
                    [bits] => bits,
                    _ => {
                        let [nan, infinity] =
                            [f32::NAN, f32::INFINITY].map(|it| builder.u32(it.to_bits()));
                        builder.choose(builder.is_nan(&words)?, nan, infinity)?
                    }
                };
                log.raise(NAN, builder.is_not_finite(&words)?, blamed, &[shown, place])?;
            }
        }
    }
    Ok(())
}

/// The instructions whose numbers may flow into `ends`, with the stores on the way.
fn leading_to<'ctx>(
    ends: impl Iterator<Item = Value<'ctx>>,
    code: Vec<Value<'ctx>>,
) -> FxHashSet<Value<'ctx>> {
    let mut stores: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for store in code.into_iter().filter(|it| it.opcode() == Some(Store)) {
        stores.entry(memory(store)).or_default().push(store);
    }
    let (mut needed, mut pending) = (FxHashSet::default(), Vec::from_iter(ends));
    while let Some(value) = pending.pop() {
        if value.as_instruction().is_some() && needed.insert(value) {
            pending.extend(value.operands().filter(is_number));
            pending
                .extend(memory(value).and_then(|it| stores.remove(&Some(it))).unwrap_or_default());
        }
    }
    needed
}

fn is_number(value: &Value<'_>) -> bool {
    matches!(value.ty().scalar().kind(), TypeKind::Float(_))
}

fn memory(access: Value<'_>) -> Option<Memory<'_>> {
    let pointer = match access.opcode()? {
        Load => access.operand(0)?,
        Store => {
            access.operand(1).filter(|_| access.operand(0).is_some_and(|it| is_number(&it)))?
        }
        _ => return None,
    };
    Some((access.function(), pointer.base_pointer())).filter(|&(_, base)| is_variable(base))
}

impl<'ctx> Shadows<'ctx> {
    /// Builds the shadow of `value`, whose operands have theirs unless it is a phi.
    fn follow(&mut self, log: &mut Log<'_, 'ctx>, value: Value<'ctx>) -> Result<()> {
        let operands: Vec<_> = value.operands().filter(is_number).collect();
        let builder = log.after(value)?;
        let condition = value.operand(0).and_then(Value::as_int);
        let blamed = match (value.opcode(), memory(value), value.as_instruction()) {
            (Some(Phi), _, Some(phi)) => {
                builder.position_before(&phi);
                let shadow = builder.build_phi(builder.context().i32_type(), "")?;
                self.phis.push((value, shadow));
                shadow.as_basic_value().into_int_value()
            }
            (Some(Store), Some(memory), _) => {
                let last = self.variable(log, memory)?;
                let blamed = self.inherit(log, value, &operands, last.get(&builder)?)?;
                return last.set(&builder, blamed);
            }
            (Some(Load), Some(memory), _) => {
                let last = self.variable(log, memory)?.get(&builder)?;
                builder.choose(builder.compare(NE, last, 0)?, last, own_site(log, value)?)?
            }
            (Some(Select), ..) if condition.is_some() => {
                let [then, otherwise] = [0, 1].map(|arm| self.blame(log, operands[arm], value));
                builder.choose(condition.unwrap_or(builder.bool(true)), then?, otherwise?)?
            }
            _ => match operands.split_last() {
                // It only passes on one of its operands.
                Some((&last, others)) if operation(value).is_none() => {
                    let last = self.blame(log, last, value)?;
                    self.inherit(log, value, others, last)?
                }
                _ => {
                    let own = own_site(log, value)?;
                    self.inherit(log, value, &operands, own)?
                }
            },
        };
        self.blames.insert(value, blamed);
        Ok(())
    }

    /// The blame of the first of `operands` that is not finite, or else `otherwise`.
    fn inherit(
        &mut self,
        log: &mut Log<'_, 'ctx>,
        user: Value<'ctx>,
        operands: &[Value<'ctx>],
        otherwise: IntValue<'ctx>,
    ) -> Result<IntValue<'ctx>> {
        let mut blamed = otherwise;
        for &operand in operands.iter().rev().filter(|it| !is_harmless(it)) {
            let (is_bad, its) = (self.test(log, operand)?, self.blame(log, operand, user)?);
            blamed = log.builder().choose(is_bad, its, blamed)?;
        }
        Ok(blamed)
    }

    /// The site to blame for `value`. A constant or a parameter has none, so it is `user`'s.
    fn blame(
        &mut self,
        log: &mut Log<'_, 'ctx>,
        value: Value<'ctx>,
        user: Value<'ctx>,
    ) -> Result<IntValue<'ctx>> {
        match self.blames.get(&value) {
            Some(&blamed) => Ok(blamed),
            None if is_harmless(&value) => Ok(log.builder().u32(0)),
            None => own_site(log, user),
        }
    }

    /// Whether any component is not finite. That is tested once, where the value is computed.
    fn test(&mut self, log: &mut Log<'_, 'ctx>, value: Value<'ctx>) -> Result<IntValue<'ctx>> {
        if let Some(&known) = self.tests.get(&value) {
            return Ok(known);
        }
        log.elsewhere(|log| {
            let is_computed = value.as_instruction().is_some();
            let builder = if is_computed { log.after(value)? } else { log.builder() };
            let test = |number| builder.is_not_finite(&builder.words(number)?);
            let tests = builder.components(value)?.into_iter().map(test);
            let is_bad = builder.any(tests.collect::<Result<Vec<_>>>()?)?;
            self.tests.extend(is_computed.then_some((value, is_bad)));
            Ok(is_bad)
        })
    }

    fn variable(
        &mut self,
        log: &mut Log<'_, 'ctx>,
        memory: Memory<'ctx>,
    ) -> Result<Variable<'ctx>> {
        Ok(match self.in_memory.get(&memory) {
            Some(&known) => known,
            None => *self.in_memory.entry(memory).or_insert(log.variable()?),
        })
    }

    fn close_phis(&mut self, log: &mut Log<'_, 'ctx>) -> Result<()> {
        for (phi, shadow) in std::mem::take(&mut self.phis) {
            // Two edges from one block must bring one value.
            let mut by_value = FxHashMap::default();
            for (index, incoming) in (0..).zip(phi.operands()) {
                let blamed = match by_value.get(&incoming) {
                    Some(&known) => known,
                    None => *by_value.entry(incoming).or_insert(self.blame(log, incoming, phi)?),
                };
                phi.incoming_block(index)
                    .into_iter()
                    .for_each(|it| shadow.add_incoming(&[(&blamed, it)]));
            }
        }
        Ok(())
    }
}

fn is_harmless(value: &Value<'_>) -> bool {
    value.is_undef() || value.as_f64().is_some_and(f64::is_finite)
}

fn own_site<'ctx>(log: &mut Log<'_, 'ctx>, value: Value<'ctx>) -> Result<IntValue<'ctx>> {
    let here = operation(value).map_or("here".into(), |operation| format!("at this `{operation}`"));
    log.about(value);
    log.blame(NAN, &format!("a NaN or an infinity starts {here}, and %g is stored at %L"), 2)
}
