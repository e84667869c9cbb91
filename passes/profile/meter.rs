//! The code by which one lane of a wave counts in the log.

use std::collections::BTreeMap;
use std::ops::Range;

use inkwell::IntPredicate::NE;
use inkwell::values::IntValue;

use super::small_loops::Held;
use super::sums::Sums;
use crate::Result;
use crate::capture::log::Tally;
use crate::dxil::{AtomicOp, Op};
use crate::probe::{Counters, Log};

/// Builds where the log's builder is.
pub struct Meter<'l, 'a, 'ctx> {
    pub log: &'l mut Log<'a, 'ctx>,
    pub sums: Sums,
    /// The numbers of the counters so far.
    pub numbers: Option<Range<u32>>,
    /// What each small loop counts.
    pub held: BTreeMap<usize, Vec<Held<'ctx>>>,
}

/// What was counted at a branch with two ways.
pub struct Fork {
    /// The waves that reach it, if they were counted.
    pub waves: Option<u32>,
    /// The way that is taken if the condition holds.
    pub taken: Tally,
    /// The waves of which every lane takes that way.
    pub whole_waves: u32,
}

impl<'l, 'a, 'ctx> Meter<'l, 'a, 'ctx> {
    pub fn new(log: &'l mut Log<'a, 'ctx>) -> Self {
        Self { log, sums: Sums::new(), numbers: None, held: BTreeMap::new() }
    }

    /// New counters, and the sum of them all.
    pub fn counters(&mut self, length: u32) -> Result<(Counters, u32)> {
        let counters = self.log.reserve_counters(length)?;
        self.numbers.get_or_insert(counters.numbers()).end = counters.numbers().end;
        Ok((counters, self.sums.of_counters(counters.numbers())))
    }

    /// Counts the lanes and the waves that come here, as far as there are counters for them.
    pub fn visit(&mut self, lanes: Option<Counters>, waves: Option<Counters>) -> Result<()> {
        let builder = self.log.builder();
        self.log.without_helpers(|log| {
            let count = lanes.map(|_| builder.count_lanes(builder.bool(true))).transpose()?;
            let amounts = lanes.zip(count).into_iter().chain(waves.zip(Some(builder.u32(1))));
            log.when(builder.is_first_lane()?, |log| {
                amounts.into_iter().try_for_each(|(counter, amount)| add(log, counter, amount))
            })
        })
    }

    /// Counts the lanes and the waves that come here with `condition` holding.
    pub fn case(&mut self, condition: IntValue<'ctx>) -> Result<Tally> {
        let ((of_lanes, lanes), (of_waves, waves)) = (self.counters(1)?, self.counters(1)?);
        self.log.when(condition, |log| {
            log.once_a_wave(|log, count| {
                add(log, of_lanes, count)?;
                add(log, of_waves, log.builder().u32(1))
            })
        })?;
        Ok(Tally { lanes, waves })
    }

    /// A wave adds its lanes that take the way, and one to a counter that says whether that is none,
    /// some or all of them.
    pub fn fork(&mut self, condition: IntValue<'ctx>, may_split: bool) -> Result<Fork> {
        let (counters, _) = self.counters(4)?;
        let [lanes, none, some, all] = [0, 1, 2, 3].map(|index| counters.numbers().start + index);
        let builder = self.log.builder();
        let distance = |counter: u32| builder.u32(4 * (counter - lanes));
        self.log.without_helpers(|log| {
            let count = builder.count_lanes(condition)?;
            let is_all = if may_split { vote(log, Op::WaveAllTrue, condition)? } else { condition };
            log.when(builder.is_first_lane()?, |log| {
                let (is_any, outcome) = if may_split {
                    let is_any = builder.compare(NE, count, 0)?;
                    (is_any, builder.choose(is_any, distance(some), distance(none))?)
                } else {
                    (condition, distance(none))
                };
                let outcome = builder.choose(is_all, distance(all), outcome)?;
                let (handle, first) = (log.handle()?, log.address(counters, builder.u32(0))?);
                let add_at =
                    |address, amount| builder.atomic(AtomicOp::Add, handle, address, amount, "");
                add_at(builder.build_int_add(first, outcome, "")?, builder.u32(1))?;
                log.when(is_any, |_| add_at(first, count).map(drop))
            })
        })?;
        let sums = &mut self.sums;
        Ok(Fork {
            waves: Some(sums.of_counters([none, some, all])),
            taken: Tally { lanes: sums.of_counters([lanes]), waves: sums.of_counters([some, all]) },
            whole_waves: sums.of_counters([all]),
        })
    }
}

pub fn vote<'ctx>(
    log: &Log<'_, 'ctx>,
    op: Op,
    condition: IntValue<'ctx>,
) -> Result<IntValue<'ctx>> {
    log.builder().call(op, None, condition.get_type(), &[condition.into()], "")
}

pub fn add<'ctx>(log: &mut Log<'_, 'ctx>, counter: Counters, amount: IntValue<'ctx>) -> Result<()> {
    log.update(AtomicOp::Add, counter, log.builder().u32(0), amount)
}
