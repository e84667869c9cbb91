//! Where to count, and how the rest follows.
//!
//! Lanes are conserved, so a branch counts those of only one way. Waves are not, since they split.
//! They are counted at each branch, and other code shares the waves of any that has the same lanes.

use inkwell::IntPredicate::EQ;
use inkwell::values::IntValue;
use rustc_hash::FxHashMap;

use super::graph::{Arrival, Stretch};
use super::meter::Meter;
use super::small_loops::{Seat, SmallLoops};
use super::sums::Sums;
use crate::capture::log::Tally;
use crate::llvm::Value;
use crate::probe::Counters;
use crate::{Error, Result};

/// How often a stretch ran, and each of its ways. What is not known yet is [`Sums::ZERO`].
#[derive(Default)]
pub struct Tallies {
    pub own: Tally,
    pub ways: Vec<Tally>,
    /// The way whose lanes are not counted, and the waves of which no lane takes it.
    derived: Option<(usize, u32)>,
    /// The counter of its lanes, if they cannot be derived.
    lane_counter: Option<Counters>,
}

/// Adds the code that counts, and returns the tallies of each stretch.
pub fn count<'ctx>(
    meter: &mut Meter<'_, '_, 'ctx>,
    stretches: &[Stretch<'ctx>],
    loops: &SmallLoops,
) -> Result<Vec<Tallies>> {
    let (order, derived) = derivation(stretches);
    let at_branch =
        |index: usize| count_ways(meter, &stretches[index], loops.seats[index], derived[index]);
    let mut tallies = (0..stretches.len()).map(at_branch).collect::<Result<Vec<_>>>()?;
    order
        .into_iter()
        .try_for_each(|index| derive_lanes(meter, &stretches[index], &mut tallies, index))?;

    let mut waves = Waves(FxHashMap::from_iter([(meter.sums.fingerprint(Sums::ZERO), Sums::ZERO)]));
    stretches
        .iter()
        .zip(&tallies)
        .for_each(|(stretch, own)| waves.learn(&meter.sums, stretch, own));
    for (index, stretch) in stretches.iter().enumerate() {
        let known = waves.of(&mut meter.sums, stretch, &tallies, index);
        count_rest(meter, stretch, loops.seats[index], &mut tallies[index], known)?;
        waves.learn(&meter.sums, stretch, &tallies[index]);
    }
    loops.exits.iter().try_for_each(|&(left, to)| meter.release(left, stretches[to].start))?;
    Ok(tallies)
}

/// Chooses each stretch's derived way so that they form no cycle: all lead towards a stretch that has
/// none. Also orders the stretches so that those ways lead forwards.
fn derivation(stretches: &[Stretch<'_>]) -> (Vec<usize>, Vec<Option<usize>>) {
    let is_end = |&index: &usize| stretches[index].ways.is_empty() || stretches[index].is_switch();
    let (mut order, mut derived) =
        (Vec::from_iter((0..stretches.len()).filter(is_end)), vec![None; stretches.len()]);
    let mut next = 0;
    while let Some(&reached) = order.get(next) {
        for &(from, way) in &stretches[reached].arriving {
            if !is_end(&from) && derived[from].is_none() {
                derived[from] = Some(way);
                order.push(from);
            }
        }
        next += 1;
    }
    order.reverse();
    (order, derived)
}

/// Counts at the branch that ends a stretch.
fn count_ways<'ctx>(
    meter: &mut Meter<'_, '_, 'ctx>,
    stretch: &Stretch<'ctx>,
    seat: Option<Seat>,
    derived: Option<usize>,
) -> Result<Tallies> {
    let mut ways = vec![Tally::default(); stretch.ways.len()];
    let Some(end) = stretch.end.filter(|_| ways.len() > 1) else {
        return Ok(Tallies { ways, derived: derived.zip(Some(Sums::ZERO)), ..Tallies::default() });
    };
    let tested = end.operand(0).and_then(Value::as_int);
    let tested = tested.ok_or_else(|| Error::Malformed(format!("`{end}` tests no integer")))?;
    let builder = meter.log.before(end)?;
    if stretch.is_switch() {
        return Ok(Tallies {
            ways: count_cases(meter, stretch, end, tested)?,
            ..Tallies::default()
        });
    }
    let derived = derived.unwrap_or(1);
    let condition = if derived == 1 { tested } else { builder.build_not(tested, "")? };
    let fork = match seat {
        Some(seat) => meter.held_fork(seat, condition, stretch.may_split)?,
        None => meter.fork(condition, stretch.may_split)?,
    };
    ways[1 - derived] = fork.taken;
    let own = Tally { lanes: Sums::ZERO, waves: fork.waves.unwrap_or(Sums::ZERO) };
    Ok(Tallies { own, ways, derived: Some((derived, fork.whole_waves)), lane_counter: None })
}

fn count_cases<'ctx>(
    meter: &mut Meter<'_, '_, 'ctx>,
    stretch: &Stretch<'ctx>,
    switch: Value<'ctx>,
    tested: IntValue<'ctx>,
) -> Result<Vec<Tally>> {
    let (builder, mut keys) = (meter.log.builder(), FxHashMap::<_, Vec<_>>::default());
    switch
        .cases()
        .0
        .into_iter()
        .for_each(|(key, target)| keys.entry(target).or_default().push(key));
    let mut conditions = Vec::new();
    for way in &stretch.ways[1..] {
        let matches = keys
            .remove(&way.block)
            .into_iter()
            .flatten()
            .map(|key| builder.build_int_compare(EQ, tested, key, ""));
        conditions.push(builder.any(matches.collect::<Result<Vec<_>, _>>()?)?);
    }
    conditions.insert(0, builder.build_not(builder.any(conditions.iter().copied())?, "")?);
    conditions.into_iter().map(|condition| meter.case(condition)).collect()
}

fn derive_lanes(
    meter: &mut Meter<'_, '_, '_>,
    stretch: &Stretch<'_>,
    tallies: &mut [Tallies],
    index: usize,
) -> Result<()> {
    let lanes = match stretch.arrival {
        Arrival::Never => Sums::ZERO,
        Arrival::Unknown => {
            let (counter, sum) = meter.counters(1)?;
            tallies[index].lane_counter = Some(counter);
            sum
        }
        Arrival::ByWays => {
            let ways = stretch.arriving.iter().map(|&(from, way)| tallies[from].ways[way].lanes);
            meter.sums.combine(ways.collect(), Vec::new())
        }
    };
    let Tallies { own, ways, derived, .. } = &mut tallies[index];
    own.lanes = lanes;
    if let Some((derived, _)) = *derived {
        ways[derived].lanes =
            meter.sums.combine(vec![lanes], ways.iter().map(|way| way.lanes).collect());
    }
    Ok(())
}

/// Counts at a stretch's start what no branch has: its waves unless they are `known`, and its lanes.
fn count_rest<'ctx>(
    meter: &mut Meter<'_, '_, 'ctx>,
    stretch: &Stretch<'ctx>,
    seat: Option<Seat>,
    tallies: &mut Tallies,
    known: Option<u32>,
) -> Result<()> {
    meter.log.before(stretch.start)?;
    let (wave_counter, waves) = match (known, seat) {
        (Some(waves), _) => (None, waves),
        (None, Some(seat)) => (None, meter.held_waves(seat)?),
        (None, None) => meter.counters(1).map(|(counter, sum)| (Some(counter), sum))?,
    };
    if tallies.lane_counter.or(wave_counter).is_some() {
        meter.visit(tallies.lane_counter, wave_counter)?;
    }
    tallies.own.waves = waves;
    if let Some((derived, avoiding)) = tallies.derived {
        tallies.ways[derived].waves = meter.sums.combine(vec![waves], vec![avoiding]);
    }
    Ok(())
}

/// The sums of waves that are known, by the fingerprint of their lanes.
struct Waves(FxHashMap<u64, u32>);

impl Waves {
    fn learn(&mut self, sums: &Sums, stretch: &Stretch<'_>, Tallies { own, ways, .. }: &Tallies) {
        // Lanes that leave a loop in different rounds go on together.
        let staying = ways.iter().zip(&stretch.ways).filter(|it| !it.1.leaves_loop).map(|it| it.0);
        for tally in [own].into_iter().chain(staying).filter(|it| it.waves != Sums::ZERO) {
            self.0.entry(sums.fingerprint(tally.lanes)).or_insert(tally.waves);
        }
    }

    fn of(
        &self,
        sums: &mut Sums,
        stretch: &Stretch<'_>,
        tallies: &[Tallies],
        index: usize,
    ) -> Option<u32> {
        let own = tallies[index].own;
        let shared = self.0.get(&sums.fingerprint(own.lanes)).copied();
        Some(own.waves).filter(|&it| it != Sums::ZERO).or(shared).or_else(|| {
            // A wave that enters a loop never meets one that goes round it.
            let [entering, latch] = stretch.arriving[..] else { return None };
            let waves = [entering, latch].map(|(from, way)| {
                self.0.get(&sums.fingerprint(tallies[from].ways[way].lanes)).copied()
            });
            let [entering, round] = if latch.0 >= index { waves } else { return None };
            Some(sums.combine(vec![entering?, round?], Vec::new()))
        })
    }
}
