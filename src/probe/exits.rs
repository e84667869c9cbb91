//! Writing an invocation's faults to the log, wherever it may end or lose the right to write.

use inkwell::IntPredicate::{EQ, NE};
use inkwell::values::{FunctionValue, InstructionOpcode, IntValue};
use rustc_hash::FxHashSet;

use super::log::{Fault, Log};
use crate::Result;
use crate::capture::log::layout::{FINDING_COUNT, FINDING_EXAMPLE};
use crate::dxil::{AtomicOp, Call, Op, Operands};
use crate::llvm::{self, Value};

/// A fault's site and values at one exit.
type Noted<'ctx> = Vec<IntValue<'ctx>>;

impl<'ctx> Log<'_, 'ctx> {
    pub(super) fn write_faults_at_exits(&mut self) -> Result<()> {
        let functions: Vec<_> = self.shader.module().get_functions().collect();
        let enders = enders(&functions);
        for function in functions {
            let Some(state) = self.functions.get(&function) else { continue };
            let faults = state.faults.clone();
            let is_exit = |&value: &Value<'ctx>| {
                value.opcode() == Some(InstructionOpcode::Return) || may_end(value, &enders)
            };
            let exits: Vec<_> = llvm::instructions(function).filter(is_exit).collect();
            let held = exits.iter().map(|&exit| self.hold(exit, &faults));
            let held = held.collect::<Result<Vec<_>>>()?;
            self.promote_variables(function);
            for (exit, held) in exits.into_iter().zip(held) {
                let mut noted: Vec<Noted<'ctx>> = held.into_iter().map(release).collect();
                noted.retain(|fault| fault[0] != self.builder.u32(0));
                if !noted.is_empty() {
                    self.write_faults(exit, &noted)?;
                }
            }
            self.promote_variables(function);
        }
        Ok(())
    }

    /// Reads the faults into instructions that outlast their variables.
    fn hold(&mut self, exit: Value<'ctx>, faults: &[Fault<'ctx>]) -> Result<Vec<Noted<'ctx>>> {
        let builder = self.before(exit)?;
        let hold = |Fault { site, values, .. }: &Fault<'ctx>| {
            let held = [site].into_iter().chain(values);
            let held = held.map(|it| builder.offset(it.get(&builder)?, 1)).collect();
            // What follows may run after all, and must not write the fault again.
            if discard_condition(exit).is_none() {
                site.set(&builder, builder.u32(0))?;
            }
            held
        };
        faults.iter().map(hold).collect()
    }

    fn promote_variables(&mut self, function: FunctionValue<'ctx>) {
        let Some(state) = self.functions.get_mut(&function) else { return };
        state.prologue_end = None;
        llvm::promote(function, &Vec::from_iter(state.variables.drain(..).map(|it| it.0)));
        for value in state.foldable.drain(..) {
            value.simplified().into_iter().for_each(|simpler| value.replace_by(simpler));
        }
    }

    /// One copy of the code that writes serves all checks, in a loop.
    fn write_faults(&mut self, exit: Value<'ctx>, noted: &[Noted<'ctx>]) -> Result<()> {
        let builder = self.before(exit)?;
        let sites = builder.any(noted.iter().map(|fault| fault[0]))?;
        let mut has_fault = builder.compare(NE, sites, 0)?;
        if let Some(condition) = discard_condition(exit).filter(|&it| it != builder.bool(true)) {
            has_fault = builder.build_and(has_fault, condition, "")?;
        }
        self.when(has_fault, |log| {
            if let [only] = noted {
                return log.write_fault(only);
            }
            log.repeat(builder.u32(0), 1, |log, turn| {
                let mut chosen = noted[0].clone();
                for (number, fault) in (1..).zip(&noted[1..]) {
                    let is_its_turn = builder.compare(EQ, turn, number)?;
                    for (word, &own) in chosen.iter_mut().zip(fault) {
                        *word = builder.choose(is_its_turn, own, *word)?;
                    }
                    chosen.extend(fault.iter().skip(chosen.len()));
                }
                log.when(builder.compare(NE, chosen[0], 0)?, |log| log.write_fault(&chosen))?;
                Ok((builder.compare(EQ, turn, noted.len() as u32 - 1)?, ()))
            })
        })
    }

    /// Every invocation counts itself, and the first leaves its values as the example.
    pub(super) fn write_fault(&mut self, fault: &[IntValue<'ctx>]) -> Result<()> {
        let (handle, builder, table) = (self.handle()?, self.builder(), self.layout().findings());
        let (key, values) = fault.split_at(1);
        let slot = self.claim(table, key, self.home(table, key)?)?;
        let count = builder.offset(slot, 4 * FINDING_COUNT)?;
        let earlier = builder.atomic(AtomicOp::Add, handle, count, builder.u32(1), "")?;
        self.when(builder.compare(EQ, earlier, 0)?, |log| {
            let tag = log.tag()?.unwrap_or(builder.u32(0));
            let example = [&log.compute_invocation()?[..], &[tag], values].concat();
            builder.buffer_store(handle, builder.offset(slot, 4 * FINDING_EXAMPLE)?, &example)
        })
    }
}

fn release(held: Noted<'_>) -> Noted<'_> {
    let release = |holder| {
        let value = Value::from(holder).operand(0).and_then(Value::as_int);
        Value::from(holder).detach();
        value
    };
    held.into_iter().filter_map(release).collect()
}

fn discard_condition(exit: Value<'_>) -> Option<IntValue<'_>> {
    let Operands::Discard { condition } = Call::of(exit)?.operands() else { return None };
    condition.int().ok()
}

/// The functions that may end the invocation that calls them.
fn enders<'ctx>(functions: &[FunctionValue<'ctx>]) -> FxHashSet<FunctionValue<'ctx>> {
    let mut enders = FxHashSet::default();
    let mut others: Vec<_> = functions.iter().filter(|&&it| Value::from(it).is_used()).collect();
    while let Some(found) =
        others.iter().position(|&&it| llvm::instructions(it).any(|value| may_end(value, &enders)))
    {
        enders.insert(*others.swap_remove(found));
    }
    enders
}

/// Whether other lanes may go on after an instruction than reached it together, or other shader
/// code may run meanwhile.
pub(crate) fn interrupts(value: Value<'_>) -> bool {
    use Op::*;
    match Call::of(value).map(Call::op) {
        Some(Discard | IgnoreHit | AcceptHitAndEndSearch | ReportHit | TraceRay | CallShader) => {
            true
        }
        Some(op) => matches!(op, HitObject_TraceRay | HitObject_Invoke | MaybeReorderThread),
        None => value.callee().map(Value::from).is_some_and(|callee| {
            !callee.name_starts_with("llvm.") && !callee.name_starts_with("dx.op.")
        }),
    }
}

/// Whether what is to be logged of the code before an instruction cannot wait until after it.
pub(crate) fn is_last_chance(value: Value<'_>) -> bool {
    interrupts(value) || Call::of(value).is_some_and(|call| call.op() == Op::DispatchMesh)
}

fn may_end<'ctx>(value: Value<'ctx>, enders: &FxHashSet<FunctionValue<'ctx>>) -> bool {
    use Op::{AcceptHitAndEndSearch, Discard, DispatchMesh, IgnoreHit, ReportHit};
    match Call::of(value).map(Call::op) {
        Some(op) => {
            matches!(op, Discard | IgnoreHit | AcceptHitAndEndSearch | ReportHit | DispatchMesh)
        }
        None => value.callee().is_some_and(|callee| enders.contains(&callee)),
    }
}
