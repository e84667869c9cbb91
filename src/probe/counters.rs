//! Counters. A shader numbers its own, and claims a page of the log for each run of them that it
//! reaches, under each tag.

use std::ops::Range;

use inkwell::IntPredicate::NE;
use inkwell::values::IntValue;

use super::log::Log;
use crate::capture::log::SiteKind;
use crate::capture::log::layout::{self, PAGE_COUNTERS, PAGE_HEADER};
use crate::dxil::{AtomicOp, Builder, Op};
use crate::llvm::Value;
use crate::{Error, Result};

/// An array of counters in the log, each of 32 bits.
#[derive(Clone, Copy, Debug)]
pub struct Counters {
    first: u32,
    length: u32,
}

impl Counters {
    /// Their numbers among the shader's counters.
    pub(crate) fn numbers(self) -> Range<u32> {
        self.first..self.first + self.length
    }

    /// Those with these indices.
    pub(crate) fn part(self, indices: Range<u32>) -> Self {
        Self { first: self.first + indices.start, length: indices.end - indices.start }
    }
}

impl<'ctx> Log<'_, 'ctx> {
    /// Counts, under `name`, the invocations that reach this place. A wave adds once.
    pub fn count(&mut self, name: &str) -> Result<()> {
        let counter = self.counters(name, 1)?;
        self.once_a_wave(|log, lanes| log.update(AtomicOp::Add, counter, log.builder.u32(0), lanes))
    }

    /// Declares counters about the current instruction. Only pages that are reached take room.
    pub fn counters(&mut self, name: &str, length: u32) -> Result<Counters> {
        let counters = self.reserve_counters(length)?;
        self.add_site(SiteKind::Counters { name: name.into(), first: counters.first, length })?;
        Ok(counters)
    }

    /// Counters for which the caller adds a site.
    pub(crate) fn reserve_counters(&mut self, length: u32) -> Result<Counters> {
        // An array within one page finds it once, whatever the index.
        let fits = length <= PAGE_COUNTERS - self.counters % PAGE_COUNTERS;
        let first =
            if fits { self.counters } else { self.counters.next_multiple_of(PAGE_COUNTERS) };
        let end = first.checked_add(length).filter(|&end| length > 0 && end <= 1 << 31);
        self.counters =
            end.ok_or_else(|| Error::Limit(format!("a shader cannot add {length} counters")))?;
        Ok(Counters { first, length })
    }

    /// Has each invocation that reaches this place update a counter. An index past the end means
    /// the last.
    pub fn update(
        &mut self,
        op: AtomicOp,
        counters: Counters,
        index: IntValue<'ctx>,
        value: IntValue<'ctx>,
    ) -> Result<()> {
        let (handle, builder, last) = (self.handle()?, self.builder(), counters.length - 1);
        let index = match Value::from(index).as_u32() {
            Some(constant) => builder.u32(constant.min(last)),
            None => builder.call_i32(Op::UMin, &[index.into(), builder.u32(last).into()], "")?,
        };
        builder.atomic(op, handle, self.address(counters, index)?, value, "").map(drop)
    }

    /// Sets bits of the counter whose number, not index, is `number`. Most invocations find them
    /// set already, and so only read.
    pub(crate) fn set_bits(
        &mut self,
        among: Counters,
        number: IntValue<'ctx>,
        bits: IntValue<'ctx>,
    ) -> Result<()> {
        let (handle, builder) = (self.handle()?, self.builder());
        let address = self.address_by_number(among, number)?;
        let word = builder.build_extract_value(builder.buffer_load(handle, address, "")?, 0, "")?;
        let present = builder.build_and(word.into_int_value(), bits, "")?;
        self.when(builder.build_int_compare(NE, present, bits, "")?, |_| {
            builder.atomic(AtomicOp::Or, handle, address, bits, "").map(drop)
        })
    }

    /// The byte offset in the log of a counter that exists.
    pub(crate) fn address(
        &mut self,
        counters: Counters,
        index: IntValue<'ctx>,
    ) -> Result<IntValue<'ctx>> {
        self.address_by_number(counters, self.builder.offset(index, counters.first)?)
    }

    fn address_by_number(
        &mut self,
        among: Counters,
        number: IntValue<'ctx>,
    ) -> Result<IntValue<'ctx>> {
        let builder = self.builder();
        let is_one_page = among.first % PAGE_COUNTERS + among.length <= PAGE_COUNTERS;
        let page = match Value::from(number).as_u32().or(is_one_page.then_some(among.first)) {
            Some(number) => self.known_page(number / PAGE_COUNTERS)?,
            None => {
                let shift = builder.u32(PAGE_COUNTERS.ilog2());
                self.page(builder.build_right_shift(number, shift, false, "")?)?
            }
        };
        let word = builder.build_and(number, builder.u32(PAGE_COUNTERS - 1), "")?;
        builder.scaled(builder.offset(word, PAGE_HEADER)?, 4, page)
    }

    /// Has `build` add code that one lane of each wave runs. It gets the number of lanes that are
    /// here. Helper lanes neither count nor run it.
    pub fn once_a_wave(
        &mut self,
        build: impl FnOnce(&mut Self, IntValue<'ctx>) -> Result<()>,
    ) -> Result<()> {
        self.without_helpers(|log| {
            let lanes = log.builder.count_lanes(log.builder.bool(true))?;
            log.when(log.builder.is_first_lane()?, |log| build(log, lanes))
        })
    }

    /// Has `build` add code whose wave operations leave helper lanes out. All do so, unless a shader
    /// of model 6.7 or later asks otherwise.
    pub(crate) fn without_helpers(
        &mut self,
        build: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        if !self.waves_may_have_helpers {
            return build(self);
        }
        let (builder, flag) = (self.builder(), self.builder.context().bool_type());
        let is_helper: IntValue<'ctx> =
            builder.call(Op::IsHelperLane, Some(flag.into()), flag, &[], "")?;
        self.when(builder.build_not(is_helper, "")?, build)
    }

    /// Has the current function claim the first page of `counters`, under the option `tag`.
    pub(crate) fn claim_page_if_tagged(&mut self, counters: Counters) -> Result<()> {
        if self.entry.tagged {
            self.known_page(counters.first / PAGE_COUNTERS).map(drop)
        } else {
            Ok(())
        }
    }

    fn known_page(&mut self, number: u32) -> Result<IntValue<'ctx>> {
        if let Some(&page) = self.state()?.pages.get(&number) {
            return Ok(page);
        }
        let page = self.at_start(|log| log.page(log.builder.u32(number)))?;
        self.state()?.pages.insert(number, page);
        Ok(page)
    }

    /// The page's byte offset. Once it is claimed, a load finds it.
    fn page(&mut self, number: IntValue<'ctx>) -> Result<IntValue<'ctx>> {
        let (handle, builder, table) = (self.handle()?, self.builder(), self.layout().pages());
        let mut key = vec![builder.offset(number, layout::label(0))?];
        if let Some(tag) = self.tag()? {
            let tag = builder.call_i32(Op::UMin, &[tag.into(), builder.u32(!1).into()], "")?;
            key.push(builder.offset(tag, 1)?);
        }
        let (home, page) = (self.home(table, &key)?, self.variable()?);
        page.set(&builder, home)?;
        let found = builder.buffer_load(handle, home, "")?;
        let mut differences = Vec::new();
        for (&word, index) in [builder.u32(self.entry.id)].iter().chain(&key).zip(0..) {
            let found = builder.build_extract_value(found, index, "")?.into_int_value();
            differences.push(builder.build_int_compare(NE, found, word, "")?);
        }
        self.when(builder.any(differences)?, |log| {
            page.set(&builder, log.claim(table, &key, home)?)
        })?;
        page.get(&builder)
    }
}

impl<'ctx> Builder<'ctx> {
    /// Whether this is the first of the wave's active lanes.
    pub(crate) fn is_first_lane(&self) -> Result<IntValue<'ctx>> {
        self.call(Op::WaveIsFirstLane, None, self.context().bool_type(), &[], "")
    }

    /// In how many of the wave's active lanes `condition` holds.
    pub(crate) fn count_lanes(&self, condition: IntValue<'ctx>) -> Result<IntValue<'ctx>> {
        self.call(Op::WaveAllBitCount, None, self.context().i32_type(), &[condition.into()], "")
    }
}
