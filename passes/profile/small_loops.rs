//! In a small loop, counting in the log would cost more than the loop. Each lane counts in variables
//! instead, and the wave adds them to the log when it has left.

use std::collections::BTreeSet;

use inkwell::IntPredicate::NE;
use inkwell::values::IntValue;

use super::graph::Stretch;
use super::meter::{Fork, Meter, add, vote};
use crate::Result;
use crate::analysis::{Loops, Uniformity};
use crate::capture::log::Tally;
use crate::dxil::Op;
use crate::llvm::Value;
use crate::probe::{Counters, Log, Variable};

/// A loop takes up to four registers for each branch, and a copy of some code for each exit.
const MOST_BRANCHES: usize = 3;
const MOST_EXITS: usize = 2;

/// Where in a small loop a stretch is.
#[derive(Clone, Copy)]
pub struct Seat {
    /// The index of the outermost small loop around it.
    small_loop: usize,
    /// Whether the lanes at the loop's exit have all run the stretch together, every time.
    is_in_step: bool,
}

pub struct SmallLoops {
    /// By stretch.
    pub seats: Vec<Option<Seat>>,
    /// Each loop, with each stretch that it is left for.
    pub exits: BTreeSet<(usize, usize)>,
}

#[derive(Clone, Default)]
struct Shape {
    branches: usize,
    /// It has a switch, or a place where a lane may end and take its counts with it.
    is_unfit: bool,
    diverges: bool,
    /// The stretch that each way out leads to.
    exits: Vec<usize>,
}

impl SmallLoops {
    pub fn of<'ctx>(
        stretches: &[Stretch<'ctx>],
        loops: &Loops<'ctx>,
        uniformity: &Uniformity<'ctx>,
    ) -> Self {
        let mut shapes = vec![Shape::default(); loops.all().len()];
        for stretch in stretches {
            for around in loops.around(stretch.block) {
                let shape = &mut shapes[around];
                shape.branches += usize::from(stretch.ways.len() > 1);
                shape.is_unfit |= stretch.end.is_none() || stretch.is_switch();
                shape.diverges |= stretch.may_split;
                shape.exits.extend(
                    stretch
                        .ways
                        .iter()
                        .filter(|it| !loops.contains(around, it.block))
                        .map(|it| it.to),
                );
            }
        }
        let is_small = |&index: &usize| {
            let Shape { branches, is_unfit, exits, .. } = &shapes[index];
            !is_unfit
                && *branches <= MOST_BRANCHES
                && BTreeSet::from_iter(exits).len() <= MOST_EXITS
        };
        let seat = |stretch: &Stretch<'ctx>| {
            let small_loop = loops.around(stretch.block).filter(is_small).last()?;
            let Shape { diverges, exits, .. } = &shapes[small_loop];
            let is_inside =
                |&(from, _): &(usize, usize)| loops.contains(small_loop, stretches[from].block);
            let has_own_exits =
                exits.iter().all(|&to| stretches[to].arriving.iter().all(is_inside));
            let is_in_step =
                has_own_exits && (!diverges || uniformity.runs_uniformly(stretch.block));
            Some(Seat { small_loop, is_in_step })
        };
        let seats = Vec::from_iter(stretches.iter().map(seat));
        let used = seats.iter().flatten().map(|seat| seat.small_loop);
        let exits = used.flat_map(|it| shapes[it].exits.iter().map(move |&to| (it, to))).collect();
        Self { seats, exits }
    }
}

/// A count that waits in a variable.
pub struct Held<'ctx> {
    variable: Variable<'ctx>,
    counter: Counters,
    /// Whether each lane has the whole count, rather than its share.
    is_whole: bool,
}

/// What to count.
#[derive(Clone, Copy)]
enum Event<'ctx> {
    /// Each lane in which this holds.
    Lane(IntValue<'ctx>),
    /// Each wave in which this holds. It is the same in all lanes.
    Wave(IntValue<'ctx>),
}

impl<'a, 'ctx> Meter<'_, 'a, 'ctx> {
    /// Counts the waves that come here.
    pub fn held_waves(&mut self, seat: Seat) -> Result<u32> {
        self.hold(seat, |log| Ok([Event::Wave(log.builder().bool(true))])).map(|[waves]| waves)
    }

    /// Counts the way of a branch that is taken if `condition` holds.
    pub fn held_fork(
        &mut self,
        seat: Seat,
        condition: IntValue<'ctx>,
        may_split: bool,
    ) -> Result<Fork> {
        let lane = Event::Lane(condition);
        let [lanes, waves, whole_waves] = if may_split {
            let votes = |log: &mut Log<'a, 'ctx>| {
                let [any, all] =
                    [Op::WaveAnyTrue, Op::WaveAllTrue].map(|op| vote(log, op, condition));
                Ok([lane, Event::Wave(any?), Event::Wave(all?)])
            };
            self.hold(seat, votes)?
        } else {
            let [lanes, waves] = self.hold(seat, |_| Ok([lane, Event::Wave(condition)]))?;
            [lanes, waves, waves]
        };
        Ok(Fork { waves: None, taken: Tally { lanes, waves }, whole_waves })
    }

    /// Returns the sum of each event.
    fn hold<const N: usize>(
        &mut self,
        Seat { small_loop, is_in_step }: Seat,
        events: impl FnOnce(&mut Log<'a, 'ctx>) -> Result<[Event<'ctx>; N]>,
    ) -> Result<[u32; N]> {
        let counters = (0..N).map(|_| self.counters(1)).collect::<Result<Vec<_>>>()?;
        let (builder, held) = (self.log.builder(), self.held.entry(small_loop).or_default());
        self.log.without_helpers(|log| {
            let speaks_for_wave =
                if is_in_step { builder.bool(true) } else { builder.is_first_lane()? };
            for (event, &(counter, _)) in events(log)?.into_iter().zip(&counters) {
                let (happens, is_whole) = match event {
                    Event::Lane(condition) => (condition, false),
                    Event::Wave(condition) => {
                        (builder.both(speaks_for_wave, condition)?, is_in_step)
                    }
                };
                let variable = log.variable()?;
                let step = builder.build_int_z_extend(happens, builder.context().i32_type(), "")?;
                variable
                    .set(&builder, builder.build_int_add(variable.get(&builder)?, step, "")?)?;
                held.push(Held { variable, counter, is_whole });
            }
            Ok(())
        })?;
        Ok(std::array::from_fn(|index| counters[index].1))
    }

    /// Moves what a small loop has counted to the log, before `exit`.
    pub fn release(&mut self, small_loop: usize, exit: Value<'ctx>) -> Result<()> {
        let Some(held) = self.held.get(&small_loop) else { return Ok(()) };
        let builder = self.log.before(exit)?;
        let total = |&Held { variable, counter, is_whole }: &Held<'ctx>| {
            let (own, sum, unsigned) = (variable.get(&builder)?, builder.u8(0), builder.u8(1));
            let arguments = [own, sum, unsigned].map(Into::into);
            Ok((
                counter,
                if is_whole { own } else { builder.call_i32(Op::WaveActiveOp, &arguments, "")? },
            ))
        };
        self.log.without_helpers(|log| {
            let totals = held.iter().map(total).collect::<Result<Vec<_>>>()?;
            log.when(builder.is_first_lane()?, |log| {
                totals.into_iter().try_for_each(|(counter, total)| {
                    log.when(builder.compare(NE, total, 0)?, |log| add(log, counter, total))
                })
            })
        })?;
        held.iter().try_for_each(|it| it.variable.set(&builder, builder.u32(0)))
    }
}
