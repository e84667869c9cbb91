//! Where to count, and how the rest follows.
//!
//! Lanes are conserved, so a branch counts those of only one way. Waves are not, since they split.
//! They are counted at each branch, and other code shares the waves of any that has the same lanes.

use std::collections::BTreeSet;

use inkwell::IntPredicate::EQ;
use inkwell::values::IntValue;
use rustc_hash::FxHashMap;

use super::graph::{Arrival, Stretch};
use super::meter::Meter;
use super::sums::Sums;
use crate::analysis::{Loops, Uniformity};
use crate::capture::log::Tally;
use crate::llvm::Value;
use crate::{Error, Result};

/// A small loop takes up to four registers for each branch, and a copy of its code for each exit.
const SMALL_LOOP_BRANCHES: usize = 3;
const SMALL_LOOP_EXITS: usize = 2;

/// How often a stretch ran, and each of its ways.
#[derive(Clone, Default)]
pub struct Tallies {
    pub own: Tally,
    pub ways: Vec<Tally>,
}

pub struct Plan<'p, 'ctx> {
    stretches: &'p [Stretch<'ctx>],
    /// The stretches, each before the one that its derived way leads to.
    order: Vec<usize>,
    /// The way of each stretch whose lanes are not counted.
    derived: Vec<Option<usize>>,
    /// The outermost small loop around each stretch.
    small_loops: Vec<Option<usize>>,
    /// Each of those loops, with each stretch that it is left for.
    exits: BTreeSet<(usize, usize)>,
    is_uniform: Vec<bool>,
}

impl<'p, 'ctx> Plan<'p, 'ctx> {
    pub fn new(
        stretches: &'p [Stretch<'ctx>],
        loops: &Loops<'ctx>,
        uniformity: &Uniformity<'ctx>,
    ) -> Self {
        let (order, derived) = derivation(stretches);
        let (small_loops, exits) = small_loops(stretches, loops);
        let is_uniform =
            |end: Value<'ctx>| end.operand(0).is_some_and(|it| uniformity.is_uniform_at(it, end));
        let is_uniform = stretches.iter().map(|it| it.end.is_some_and(is_uniform)).collect();
        Self { stretches, order, derived, small_loops, exits, is_uniform }
    }

    /// Adds the code that counts, and returns the tallies of each stretch.
    pub fn carry_out(&self, meter: &mut Meter<'_, '_, 'ctx>) -> Result<Vec<Tallies>> {
        let mut tallies = (0..self.stretches.len())
            .map(|index| self.count_ways(meter, index))
            .collect::<Result<Vec<_>>>()?;
        let mut arriving = vec![Vec::new(); tallies.len()];
        for (index, stretch) in self.stretches.iter().enumerate() {
            stretch
                .ways
                .iter()
                .enumerate()
                .for_each(|(number, way)| arriving[way.to].push((index, number)));
        }
        let mut own_counters = vec![None; tallies.len()];
        for &index in &self.order {
            let lanes = match self.stretches[index].arrival {
                Arrival::Never => Sums::ZERO,
                Arrival::Unknown => {
                    let (counter, sum) = meter.counters(1)?;
                    own_counters[index] = Some(counter);
                    sum
                }
                Arrival::ByWays => {
                    let ways =
                        arriving[index].iter().map(|&(from, way)| tallies[from].ways[way].lanes);
                    meter.sums.combine(ways.collect(), Vec::new())
                }
            };
            let Tallies { own, ways } = &mut tallies[index];
            own.lanes = lanes;
            if let Some(derived) = self.derived[index] {
                let counted = ways.iter().map(|way| way.lanes).filter(|&sum| sum != Sums::ZERO);
                ways[derived].lanes = meter.sums.combine(vec![lanes], counted.collect());
            }
        }

        let mut waves_by_lanes = self.known_waves(&tallies, &meter.sums);
        for (index, Tallies { own, .. }) in tallies.iter_mut().enumerate() {
            let lanes = meter.sums.fingerprint(own.lanes);
            let known = Some(own.waves)
                .filter(|&it| it != Sums::ZERO)
                .or(waves_by_lanes.get(&lanes).copied());
            meter.log.before(self.stretches[index].start)?;
            own.waves = match (known, own_counters[index]) {
                (Some(waves), None) => waves,
                (Some(waves), of_lanes) => meter.visit(of_lanes, None).map(|()| waves)?,
                (None, None) => meter.waves(self.small_loops[index])?,
                (None, of_lanes) => {
                    let (of_waves, waves) = meter.counters(1)?;
                    meter.visit(of_lanes, Some(of_waves)).map(|()| waves)?
                }
            };
            waves_by_lanes.entry(lanes).or_insert(own.waves);
        }
        self.exits
            .iter()
            .try_for_each(|&(left, to)| meter.release(left, self.stretches[to].start))?;
        Ok(tallies)
    }

    /// What the branch at a stretch's end measures. The rest is left zero.
    fn count_ways(&self, meter: &mut Meter<'_, '_, 'ctx>, index: usize) -> Result<Tallies> {
        let stretch = &self.stretches[index];
        let mut tallies =
            Tallies { own: Tally::default(), ways: vec![Tally::default(); stretch.ways.len()] };
        let Some(end) = stretch.end.filter(|_| stretch.ways.len() > 1) else { return Ok(tallies) };
        let (builder, tested) = (meter.log.before(end)?, integer(end.operand(0))?);
        if stretch.is_switch() {
            // The operands are the value, the default, and then each case with its target.
            let mut cases = FxHashMap::<_, Vec<_>>::default();
            for (target, operand) in end.successors().skip(1).zip((2..).step_by(2)) {
                let is_case =
                    builder.build_int_compare(EQ, tested, integer(end.operand(operand))?, "")?;
                cases.entry(target).or_default().push(is_case);
            }
            let mut taken = Vec::new();
            for way in &stretch.ways[1..] {
                taken.push(builder.any(cases.remove(&way.block).unwrap_or_default())?);
            }
            taken.insert(0, builder.build_not(builder.any(taken.iter().copied())?, "")?);
            tallies.ways = taken.into_iter().map(|it| meter.case(it)).collect::<Result<_>>()?;
            return Ok(tallies);
        }
        let counted = usize::from(self.derived[index] == Some(0));
        let condition = if counted == 0 { tested } else { builder.build_not(tested, "")? };
        let fork = match self.small_loops[index] {
            Some(small_loop) => meter.held_fork(small_loop, condition, self.is_uniform[index])?,
            None => meter.fork(condition, self.is_uniform[index])?,
        };
        (tallies.own.waves, tallies.ways[counted]) = (fork.waves, fork.taken);
        tallies.ways[1 - counted].waves = fork.other_waves;
        Ok(tallies)
    }

    /// The waves that branches measured, by the fingerprint of their lanes.
    fn known_waves(&self, tallies: &[Tallies], sums: &Sums) -> FxHashMap<u64, u32> {
        let mut known = FxHashMap::from_iter([(sums.fingerprint(Sums::ZERO), Sums::ZERO)]);
        for (stretch, Tallies { own, ways }) in self.stretches.iter().zip(tallies) {
            // Lanes that leave a loop in different rounds go on together.
            let staying = ways.iter().zip(&stretch.ways).filter(|(_, way)| !way.leaves_loop);
            for tally in
                [own].into_iter().chain(staying.map(|it| it.0)).filter(|it| it.waves != Sums::ZERO)
            {
                known.entry(sums.fingerprint(tally.lanes)).or_insert(tally.waves);
            }
        }
        known
    }
}

fn integer(operand: Option<Value<'_>>) -> Result<IntValue<'_>> {
    operand
        .and_then(Value::as_int)
        .ok_or_else(|| Error::Malformed("a branch tests no integer".into()))
}

/// Chooses the derived ways so that they form no cycle: each leads towards a stretch that has none.
fn derivation(stretches: &[Stretch<'_>]) -> (Vec<usize>, Vec<Option<usize>>) {
    let mut arriving = vec![Vec::new(); stretches.len()];
    let (mut order, mut derived) = (Vec::new(), vec![None; stretches.len()]);
    for (index, stretch) in stretches.iter().enumerate() {
        if stretch.ways.is_empty() || stretch.is_switch() {
            order.push(index);
        } else {
            stretch
                .ways
                .iter()
                .enumerate()
                .for_each(|(number, way)| arriving[way.to].push((index, number)));
        }
    }
    let mut next = 0;
    while let Some(&reached) = order.get(next) {
        for &(from, way) in &arriving[reached] {
            if derived[from].is_none() {
                derived[from] = Some(way);
                order.push(from);
            }
        }
        next += 1;
    }
    order.reverse();
    (order, derived)
}

/// The outermost small loop around each stretch, and the exits of those loops.
fn small_loops<'ctx>(
    stretches: &[Stretch<'ctx>],
    loops: &Loops<'ctx>,
) -> (Vec<Option<usize>>, BTreeSet<(usize, usize)>) {
    // The number of each loop's branches, and the stretches that it is left for.
    let mut sizes = vec![(0, BTreeSet::new()); loops.all().len()];
    for stretch in stretches {
        // A lane that ends would take its counts with it.
        let is_unfit = stretch.end.is_none() || stretch.is_switch();
        for around in loops.around(stretch.block) {
            let (branches, exits) = &mut sizes[around];
            *branches += if is_unfit {
                SMALL_LOOP_BRANCHES + 1
            } else {
                usize::from(stretch.ways.len() > 1)
            };
            exits.extend(
                stretch.ways.iter().filter(|it| !loops.contains(around, it.block)).map(|it| it.to),
            );
        }
    }
    let is_small =
        |&it: &usize| sizes[it].0 <= SMALL_LOOP_BRANCHES && sizes[it].1.len() <= SMALL_LOOP_EXITS;
    let small_loops =
        Vec::from_iter(stretches.iter().map(|it| loops.around(it.block).filter(is_small).last()));
    let exits =
        small_loops.iter().flatten().flat_map(|&it| sizes[it].1.iter().map(move |&to| (it, to)));
    let exits = exits.collect();
    (small_loops, exits)
}
