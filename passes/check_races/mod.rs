//! Finds two threads that use one group-shared scalar with no barrier between, and reads of one
//! that nobody wrote.
//!
//! `accesses` says which scalars an instruction uses, `demands` when a read counts, and `shadow`
//! compares each access with the earlier ones.

mod accesses;
mod demands;
mod shadow;

use inkwell::IntPredicate::{EQ, ULT};
use inkwell::values::FunctionValue;

use self::accesses::{Access, Accesses};
use self::shadow::Shadow;
use crate::Result;
use crate::analysis::needs::Barrier;
use crate::dxil::{Call, memory};
use crate::llvm::{self, Value};
use crate::pass::{Options, PassInfo};
use crate::probe::{Group, Log, Probe};

const SUBJECT: &str = "races";

pub struct CheckRaces;

impl Probe for CheckRaces {
    const INFO: PassInfo =
        PassInfo::new("check-races", "Find races and uninitialised reads in group-shared memory");

    fn new(_: &Options) -> Result<Self> {
        Ok(Self)
    }

    fn instrument(&self, log: &mut Log<'_, '_>) -> Result<()> {
        log.shader().forget_analyses();
        for (group, code) in log.groups(SUBJECT, is_access)? {
            if llvm::instructions(group.function).filter_map(Value::callee).any(may_interfere) {
                let why = "it calls a function that may have barriers or group-shared accesses";
                log.warn_unchecked(SUBJECT, group.function, why);
            } else {
                check(log, &group, &code)?;
            }
        }
        Ok(())
    }
}

fn check<'ctx>(log: &mut Log<'_, 'ctx>, group: &Group<'ctx>, code: &[Value<'ctx>]) -> Result<()> {
    let accesses = Accesses::of(code, log.shader().has_minimum_precision()?);
    let loops = log.shader().loops(group.function);
    let flow = loops.control_flow();
    let order = flow.blocks().iter().copied().flat_map(llvm::instructions_in).zip(0..).collect();
    let demands = Vec::from_iter(accesses.all.iter().map(|it| demands::of(flow, &order, it)));
    let in_loop = |it: Value<'ctx>| it.block().and_then(|it| loops.around(it).next()).is_some();
    let barriers = barriers(log, group.function).into_iter().map(|it| (it, in_loop(it)));
    let barriers = Vec::from_iter(barriers);

    let Some(shadow) = Shadow::new(log, group, &accesses)? else { return Ok(()) };
    for ((access, demands), site) in accesses.all.iter().zip(demands).zip(0..) {
        for demand in demands {
            let builder = log.before(demand.place)?;
            log.about(access.instruction);
            // Without `check-bounds` the index may be anything, and must not reach the shadow.
            let first = access.first_scalar(&builder)?;
            let starts = access.variable.scalars.saturating_sub(access.scalars - 1);
            let is_inside = builder.compare(ULT, first, starts)?;
            let counts = builder.all([is_inside, demand.holds(&builder)?])?;
            shadow.memory.with(log, counts, |log, words| match access {
                Access { scalars: 1, .. } => shadow.check(log, words, access, site, first),
                _ => log.repeat(builder.u32(0), 1, |log, lane| {
                    shadow.check(
                        log,
                        words,
                        access,
                        site,
                        builder.build_int_add(first, lane, "")?,
                    )?;
                    Ok((builder.compare(EQ, lane, access.scalars - 1)?, ()))
                }),
            })?;
        }
    }
    shadow.count_barriers(log, &barriers)
}

fn is_access(instruction: Value<'_>) -> bool {
    memory::accessed(instruction).is_some_and(memory::is_group_shared)
}

/// The barriers that order group-shared memory. One that only waits may do so with a separate fence.
fn barriers<'ctx>(log: &Log<'_, 'ctx>, function: FunctionValue<'ctx>) -> Vec<Value<'ctx>> {
    let calls = log.calls().into_iter().filter(|call| call.value().function() == Some(function));
    let all = Vec::from_iter(calls.filter_map(|call| Some((call.value(), Barrier::of(call)?))));
    let has_fence = all.iter().any(|(_, it)| it.fences_group_memory() && !it.syncs());
    let orders = |it: Barrier| it.syncs() && (has_fence || it.fences_group_memory());
    all.into_iter().filter(|it| orders(it.1)).map(|it| it.0).collect()
}

/// Whether a function that was not inlined may do what the shadow has to know of.
fn may_interfere(callee: FunctionValue<'_>) -> bool {
    let is_intrinsic =
        |it| ["dx.op.", "llvm."].iter().any(|name| Value::from(it).name_starts_with(name));
    let mut reached = vec![callee];
    let mut next = 0;
    while let Some(&function) = reached.get(next) {
        if function.get_first_basic_block().is_none() && !is_intrinsic(function) {
            return true;
        }
        for instruction in llvm::instructions(function) {
            if is_access(instruction) || Call::of(instruction).and_then(Barrier::of).is_some() {
                return true;
            }
            reached.extend(instruction.callee().filter(|it| !reached.contains(it)));
        }
        next += 1;
    }
    false
}
