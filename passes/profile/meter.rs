//! The code that counts. One lane of a wave adds to the log at once, except in a small loop: there
//! each lane counts for itself, and the wave adds when it has left.

use std::collections::BTreeMap;
use std::ops::Range;

use inkwell::IntPredicate::EQ;
use inkwell::values::IntValue;

use super::sums::Sums;
use crate::Result;
use crate::capture::log::Tally;
use crate::dxil::{AtomicOp, Op};
use crate::llvm::Value;
use crate::probe::{Counters, Log, Variable};

/// Builds where the log's builder is.
pub struct Meter<'l, 'a, 'ctx> {
    pub log: &'l mut Log<'a, 'ctx>,
    pub sums: Sums,
    /// The numbers of the counters so far.
    pub numbers: Option<Range<u32>>,
    /// The variables of each small loop, each with the counter that it goes to.
    held: BTreeMap<usize, Vec<(Variable<'ctx>, Counters)>>,
}

/// What was counted at a branch with two ways.
pub struct Fork {
    pub waves: u32,
    /// The way that is taken if the condition holds.
    pub taken: Tally,
    pub other_waves: u32,
}

/// What a lane adds one for.
#[derive(Clone, Copy)]
enum Event<'ctx> {
    Lane(IntValue<'ctx>),
    /// A condition that is the same in all lanes, of which only the first counts.
    Wave(IntValue<'ctx>),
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
            add_once(log, lanes.zip(count).into_iter().chain(waves.zip(Some(builder.u32(1)))))
        })
    }

    /// Counts the waves that come here, which may be in a small loop.
    pub fn waves(&mut self, small_loop: Option<usize>) -> Result<u32> {
        let always = self.log.builder().bool(true);
        if let Some(small_loop) = small_loop {
            return Ok(self.hold(small_loop, |_| Ok([Event::Wave(always)]))?[0]);
        }
        let (counter, sum) = self.counters(1)?;
        self.visit(None, Some(counter)).map(|()| sum)
    }

    /// Counts the lanes and the waves that come here with `condition` holding.
    pub fn case(&mut self, condition: IntValue<'ctx>) -> Result<Tally> {
        let ((of_lanes, lanes), (of_waves, waves)) = (self.counters(1)?, self.counters(1)?);
        let builder = self.log.builder();
        self.log.when(condition, |log| {
            log.once_a_wave(|log, count| {
                log.update(AtomicOp::Add, of_lanes, builder.u32(0), count)?;
                log.update(AtomicOp::Add, of_waves, builder.u32(0), builder.u32(1))
            })
        })?;
        Ok(Tally { lanes, waves })
    }

    /// A wave adds its lanes that take the way, and one to a counter that says whether that is none,
    /// some or all of them.
    pub fn fork(&mut self, condition: IntValue<'ctx>, is_uniform: bool) -> Result<Fork> {
        let (counters, _) = self.counters(4)?;
        let [lanes, none, some, all] = [0, 1, 2, 3].map(|index| counters.numbers().start + index);
        let builder = self.log.builder();
        let distance = |counter: u32| builder.u32(4 * (counter - lanes));
        self.log.without_helpers(|log| {
            let count = builder.count_lanes(condition)?;
            let is_all =
                if is_uniform { condition } else { vote(log, Op::WaveAllTrue, condition)? };
            log.when(builder.is_first_lane()?, |log| {
                let otherwise = match is_uniform {
                    true => distance(none),
                    false => builder.choose(
                        builder.compare(EQ, count, 0)?,
                        distance(none),
                        distance(some),
                    )?,
                };
                let (handle, first) = (log.handle()?, log.address(counters, builder.u32(0))?);
                let outcome = builder.build_int_add(
                    first,
                    builder.choose(is_all, distance(all), otherwise)?,
                    "",
                )?;
                builder.atomic(AtomicOp::Add, handle, first, count, "")?;
                builder.atomic(AtomicOp::Add, handle, outcome, builder.u32(1), "").map(drop)
            })
        })?;
        let sums = &mut self.sums;
        Ok(Fork {
            waves: sums.of_counters([none, some, all]),
            taken: Tally { lanes: sums.of_counters([lanes]), waves: sums.of_counters([some, all]) },
            other_waves: sums.of_counters([none, some]),
        })
    }

    /// [`Self::fork`] in a small loop.
    pub fn held_fork(
        &mut self,
        small_loop: usize,
        condition: IntValue<'ctx>,
        is_uniform: bool,
    ) -> Result<Fork> {
        let (lane, wave) = (Event::Lane(condition), Event::Wave(self.log.builder().bool(true)));
        let [lanes, waves, any, all] = if is_uniform {
            let [lanes, waves, all] =
                self.hold(small_loop, |_| Ok([lane, wave, Event::Wave(condition)]))?;
            [lanes, waves, all, all]
        } else {
            self.hold(small_loop, |log| {
                let (any, all) = (
                    vote(log, Op::WaveAnyTrue, condition)?,
                    vote(log, Op::WaveAllTrue, condition)?,
                );
                Ok([lane, wave, Event::Wave(any), Event::Wave(all)])
            })?
        };
        let other_waves = self.sums.combine(vec![waves], vec![all]);
        Ok(Fork { waves, taken: Tally { lanes, waves: any }, other_waves })
    }

    /// Counts in variables, and returns the sum of each event.
    fn hold<const N: usize>(
        &mut self,
        small_loop: usize,
        events: impl FnOnce(&mut Log<'a, 'ctx>) -> Result<[Event<'ctx>; N]>,
    ) -> Result<[u32; N]> {
        let (mut sums, mut variables) = ([Sums::ZERO; N], Vec::new());
        for sum in &mut sums {
            let counter;
            (counter, *sum) = self.counters(1)?;
            variables.push((self.log.variable()?, counter));
        }
        let builder = self.log.builder();
        self.log.without_helpers(|log| {
            let is_first = builder.is_first_lane()?;
            for (event, (variable, _)) in events(log)?.into_iter().zip(&variables) {
                let happens = match event {
                    Event::Lane(condition) => condition,
                    Event::Wave(condition) => builder.both(is_first, condition)?,
                };
                let step = builder.build_int_z_extend(happens, builder.context().i32_type(), "")?;
                variable
                    .set(&builder, builder.build_int_add(variable.get(&builder)?, step, "")?)?;
            }
            Ok(())
        })?;
        self.held.entry(small_loop).or_default().append(&mut variables);
        Ok(sums)
    }

    /// Moves what a small loop has counted to the log, before `exit`.
    pub fn release(&mut self, small_loop: usize, exit: Value<'ctx>) -> Result<()> {
        const UNSIGNED_SUM: [u8; 2] = [0, 1];
        let Some(held) = self.held.get(&small_loop) else { return Ok(()) };
        let builder = self.log.before(exit)?;
        self.log.without_helpers(|log| {
            let total = |&(variable, counter): &(Variable<'ctx>, _)| {
                let [op, sign] = UNSIGNED_SUM.map(|it| builder.u8(it).into());
                Ok((
                    counter,
                    builder.call_i32(
                        Op::WaveActiveOp,
                        &[variable.get(&builder)?.into(), op, sign],
                        "",
                    )?,
                ))
            };
            add_once(log, held.iter().map(total).collect::<Result<Vec<_>>>()?)
        })?;
        held.iter().try_for_each(|(variable, _)| variable.set(&builder, builder.u32(0)))
    }
}

/// Has the first lane add to some counters.
fn add_once<'ctx>(
    log: &mut Log<'_, 'ctx>,
    amounts: impl IntoIterator<Item = (Counters, IntValue<'ctx>)>,
) -> Result<()> {
    let (builder, mut amounts) = (log.builder(), amounts.into_iter());
    log.when(builder.is_first_lane()?, |log| {
        amounts.try_for_each(|(counter, amount)| {
            log.update(AtomicOp::Add, counter, builder.u32(0), amount)
        })
    })
}

fn vote<'ctx>(log: &Log<'_, 'ctx>, op: Op, condition: IntValue<'ctx>) -> Result<IntValue<'ctx>> {
    log.builder().call(op, None, condition.get_type(), &[condition.into()], "")
}
