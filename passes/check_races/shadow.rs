//! What is remembered of each scalar's accesses since the last barrier.
//!
//! An access is one word. From the top it has whether the scalar was ever written, the count of
//! barriers, its [`Kind`], its thread and its site. An atomic maximum leaves the foremost access in
//! a scalar's first shadow word, and shows each newcomer the one before. A thread may meet itself
//! there, so a second word holds an access that lost.

use inkwell::IntPredicate::{NE, SGE, UGE, ULT};
use inkwell::values::IntValue;

use super::SUBJECT;
use super::accesses::{Access, Accesses, Kind};
use crate::dxil::{AtomicOp, Builder, Op};
use crate::llvm::Value;
use crate::probe::{Check, Group, GroupMemory, GroupWords, Log, Variable};
use crate::{Error, Result};

const RACE: Check = Check::undefined("race");
const UNINITIALIZED: Check = Check::undefined("uninitialized");

const WRITTEN: u32 = 1 << 31;
/// A count of barriers that reaches this bit starts again.
const HIGH_COUNT: u32 = 1 << 30;
const KIND_BITS: u32 = 2;
const THREAD_BITS: u32 = 10;
/// With the fewest, the count starts again after 127 barriers, which costs little.
const SITE_BITS: [u32; 2] = [11, 17];

pub struct Shadow<'ctx> {
    pub memory: GroupMemory<'ctx>,
    /// How far the second words are from the first, unless there is no room for them.
    seconds: Option<u32>,
    site_bits: u32,
    /// The number by which messages name the first site.
    first_place: u32,
    /// The fields that all of a thread's accesses share: the count of barriers, and the thread.
    stamp: Variable<'ctx>,
}

impl<'ctx> Shadow<'ctx> {
    /// `None` if there is no room, which the user is told.
    pub fn new(
        log: &mut Log<'_, 'ctx>,
        group: &Group<'ctx>,
        accesses: &Accesses<'ctx>,
    ) -> Result<Option<Self>> {
        let ([fewest, most], scalars) = (SITE_BITS, accesses.scalars);
        let site_bits = accesses.all.len().next_power_of_two().ilog2().max(fewest);
        if site_bits > most {
            let limit = 1 << most;
            return Err(Error::Limit(format!(
                "at most {limit} group-shared accesses can be checked"
            )));
        }
        if scalars == 0 {
            return Ok(None);
        }
        let lengths = [scalars.saturating_mul(2), scalars];
        let Some(memory) = log.group_memory(group, SUBJECT, &lengths)? else { return Ok(None) };
        let seconds = (memory.length > scalars).then_some(scalars);
        let places = accesses.all.iter().map(|access| {
            log.about(access.instruction);
            log.place()
        });
        let first_place = places.collect::<Result<Vec<_>>>()?[0];
        let shadow = Self { memory, seconds, site_bits, first_place, stamp: log.variable()? };
        log.at_start(|log| shadow.restart(&log.builder()))?;
        Ok(Some(shadow))
    }

    fn thread_unit(&self) -> u32 {
        1 << self.site_bits
    }

    fn kind_unit(&self) -> u32 {
        self.thread_unit() << THREAD_BITS
    }

    fn barrier_unit(&self) -> u32 {
        self.kind_unit() << KIND_BITS
    }

    fn restart(&self, builder: &Builder<'ctx>) -> Result<()> {
        let thread =
            builder.build_left_shift(self.memory.thread, builder.u32(self.site_bits), "")?;
        self.stamp.set(builder, builder.offset(thread, self.barrier_unit())?)
    }

    /// `barriers` come with whether each is in a loop.
    pub fn count_barriers(
        &self,
        log: &mut Log<'_, 'ctx>,
        barriers: &[(Value<'ctx>, bool)],
    ) -> Result<()> {
        let are_many = barriers.len() >= (HIGH_COUNT / self.barrier_unit()) as usize;
        for &(barrier, is_in_loop) in barriers {
            self.memory.order_by(log, barrier)?;
            let builder = log.builder();
            let stamp = builder.offset(self.stamp.get(&builder)?, self.barrier_unit())?;
            self.stamp.set(&builder, stamp)?;
            if is_in_loop || are_many {
                log.when(builder.compare(UGE, stamp, HIGH_COUNT)?, |log| {
                    self.restart(&builder)?;
                    self.memory.sweep(log, |words, index| {
                        words.update(AtomicOp::And, index, builder.u32(WRITTEN)).map(drop)
                    })
                })?;
            }
        }
        Ok(())
    }

    /// Notes an access to one `scalar` of its variable, and reports what is wrong with it.
    pub fn check(
        &self,
        log: &mut Log<'_, 'ctx>,
        words: &GroupWords<'_, 'ctx>,
        access: &Access<'ctx>,
        site: u32,
        scalar: IntValue<'ctx>,
    ) -> Result<()> {
        let builder = log.builder();
        let first = builder.offset(scalar, access.variable.first)?;
        let fields = access.kind as u32 * self.kind_unit() + site;
        let stamp = self.stamp.get(&builder)?;
        let own = if access.kind == Kind::Read {
            let was_written = builder.build_and(words.load(first)?, builder.u32(WRITTEN), "")?;
            builder.build_or(builder.offset(stamp, fields)?, was_written, "")?
        } else {
            builder.offset(stamp, fields + WRITTEN)?
        };
        let foremost = words.update(AtomicOp::UnsignedMax, first, own)?;

        let (subject, has_number) = access.describe();
        let mut values = Vec::from_iter(has_number.then_some(Value::from(scalar)));
        if access.needs_value() {
            let message = format!("{subject}, which no thread has written");
            log.report(UNINITIALIZED, builder.compare(SGE, foremost, 0)?, &message, &values)?;
        }

        let (mut other, mut races) = (foremost, self.races(&builder, access.kind, own, foremost)?);
        if let Some(distance) = self.seconds {
            let second = builder.offset(first, distance)?;
            // Only reads and atomics can lose without having raced, and reads never race with reads.
            if access.kind == Kind::Write || access.variable.has_atomics {
                other = builder.choose(races, foremost, words.load(second)?)?;
                races = self.races(&builder, access.kind, own, other)?;
            }
            if access.kind != Kind::Write {
                let fields = self.barrier_unit() - self.thread_unit();
                log.when(self.differs_in(&builder, fields, own, foremost)?, |_| {
                    let loser = builder.call_i32(Op::UMin, &[own.into(), foremost.into()], "")?;
                    words.store(second, loser)
                })?;
            }
        }
        let thread = builder.build_right_shift(other, builder.u32(self.site_bits), false, "")?;
        let thread = builder.build_and(thread, builder.u32((1 << THREAD_BITS) - 1), "")?;
        let site = builder.build_and(other, builder.u32(self.thread_unit() - 1), "")?;
        values.extend([thread, builder.offset(site, self.first_place)?].map(Value::from));
        let message = format!("{subject} races with thread %u of the group at %L");
        log.report(RACE, races, &message, &values)
    }

    fn races(
        &self,
        builder: &Builder<'ctx>,
        kind: Kind,
        own: IntValue<'ctx>,
        other: IntValue<'ctx>,
    ) -> Result<IntValue<'ctx>> {
        let is_rival =
            self.differs_in(builder, self.kind_unit() - self.thread_unit(), own, other)?;
        if kind == Kind::Write {
            return Ok(is_rival);
        }
        let its_kind =
            builder.build_and(other, builder.u32(self.barrier_unit() - self.kind_unit()), "")?;
        builder.all([is_rival, builder.compare(NE, its_kind, kind as u32 * self.kind_unit())?])
    }

    /// Whether two accesses differ in `fields`, and have no barrier between them.
    fn differs_in(
        &self,
        builder: &Builder<'ctx>,
        fields: u32,
        own: IntValue<'ctx>,
        other: IntValue<'ctx>,
    ) -> Result<IntValue<'ctx>> {
        let mask = builder.u32(fields | (WRITTEN - self.barrier_unit()));
        let difference = builder.build_and(builder.build_xor(own, other, "")?, mask, "")?;
        builder.compare(ULT, builder.offset(difference, u32::MAX)?, fields)
    }
}
