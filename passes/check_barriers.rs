//! Finds a group barrier that only some threads reach.
//!
//! Each thread counts itself before a barrier that may be such, and reads the total after it.

use inkwell::IntPredicate::{EQ, NE};

use crate::Result;
use crate::analysis::Scope;
use crate::analysis::needs::Barrier;
use crate::dxil::AtomicOp;
use crate::llvm::Value;
use crate::pass::{Options, PassInfo};
use crate::probe::{Check, Group, Log, Probe};

const BARRIER: Check = Check::undefined("barrier");

pub struct CheckBarriers;

impl Probe for CheckBarriers {
    const INFO: PassInfo =
        PassInfo::new("check-barriers", "Find group barriers that only some threads reach");

    fn new(_: &Options) -> Result<Self> {
        Ok(Self)
    }

    fn instrument(&self, log: &mut Log<'_, '_>) -> Result<()> {
        log.shader().forget_analyses();
        for (group, mut barriers) in log.groups("barriers", |it| Barrier::syncing(it).is_some())? {
            let uniformity = log.shader().uniformity(group.function, Scope::Group);
            barriers.retain(|it| it.block().is_some_and(|it| !uniformity.runs_uniformly(it)));
            if !barriers.is_empty() {
                check(log, &group, &barriers)?;
            }
        }
        Ok(())
    }
}

fn check<'ctx>(
    log: &mut Log<'_, 'ctx>,
    group: &Group<'ctx>,
    barriers: &[Value<'ctx>],
) -> Result<()> {
    // A barrier has two totals, used in turn, so that a thread that is a round ahead spoils none.
    let words = 2 * barriers.len() as u32;
    let Some(totals) = log.group_memory(group, "barriers", &[words])? else { return Ok(()) };
    let message = format!("only %u of the group's {} threads reach this barrier", group.threads);
    let has_reported = log.variable()?;
    for (&barrier, first) in barriers.iter().zip((0..).step_by(2)) {
        let builder = log.before(barrier)?;
        let (rounds, one) = (log.variable()?, builder.u32(1));
        let round = rounds.get(&builder)?;
        rounds.set(&builder, builder.offset(round, 1)?)?;
        let total = builder.offset(builder.build_and(round, one, "")?, first)?;
        totals.with(log, builder.bool(true), |_, words| {
            words.update(AtomicOp::Add, total, one).map(drop)
        })?;
        totals.order_by(log, barrier)?;
        totals.with(log, builder.compare(EQ, has_reported.get(&builder)?, 0)?, |log, words| {
            let turns = builder.build_right_shift(round, one, false, "")?;
            let earlier = builder.build_int_mul(turns, builder.u32(group.threads), "")?;
            let arrived = builder.build_int_sub(words.load(total)?, earlier, "")?;
            // The next barrier may hold these threads for good.
            log.when(builder.compare(NE, arrived, group.threads)?, |log| {
                has_reported.set(&builder, one)?;
                log.report_now(BARRIER, &message, &[arrived.into()])
            })
        })?;
    }
    Ok(())
}
