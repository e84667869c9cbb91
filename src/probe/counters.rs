//! Counters. A shader numbers its own, and claims a page of the log for each run of them that it
//! reaches, under each tag.

use inkwell::IntPredicate::NE;
use inkwell::values::IntValue;

use super::log::Log;
use crate::capture::log::SiteKind;
use crate::capture::log::layout::{self, PAGE_COUNTERS, PAGE_HEADER};
use crate::dxil::{AtomicOp, Op, Stage, Version};
use crate::llvm::Value;
use crate::{Error, Result};

/// An array of counters in the log, each of 32 bits.
#[derive(Clone, Copy, Debug)]
pub struct Counters {
    first: u32,
    length: u32,
}

impl<'ctx> Log<'_, 'ctx> {
    /// Counts, under `name`, the invocations that reach this place. A wave adds once.
    pub fn count(&mut self, name: &str) -> Result<()> {
        let counter = self.counters(name, 1)?;
        self.once_a_wave(|log, lanes| log.update(AtomicOp::Add, counter, log.builder.u32(0), lanes))
    }

    /// Declares counters about the current instruction. Only pages that are reached take room.
    pub fn counters(&mut self, name: &str, length: u32) -> Result<Counters> {
        // An array within one page finds it once, whatever the index.
        let fits = length <= PAGE_COUNTERS - self.counters % PAGE_COUNTERS;
        let first =
            if fits { self.counters } else { self.counters.next_multiple_of(PAGE_COUNTERS) };
        let end = first.checked_add(length).filter(|&end| length > 0 && end <= 1 << 31);
        self.counters =
            end.ok_or_else(|| Error::Limit(format!("a shader cannot add {length} counters")))?;
        self.add_site(SiteKind::Counters { name: name.into(), first, length })?;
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
        let number = builder.offset(index, counters.first)?;
        let known = Value::from(number).as_u32();
        let page = match known.or((counters.length <= PAGE_COUNTERS).then_some(counters.first)) {
            Some(number) => self.known_page(number / PAGE_COUNTERS)?,
            None => {
                let shift = builder.u32(PAGE_COUNTERS.ilog2());
                self.page(builder.build_right_shift(number, shift, false, "")?)?
            }
        };
        let word = builder.build_and(number, builder.u32(PAGE_COUNTERS - 1), "")?;
        let offset = builder.offset(word, PAGE_HEADER)?;
        let offset = builder.build_left_shift(offset, builder.u32(2), "")?;
        builder.atomic(op, handle, builder.build_int_add(page, offset, "")?, value, "").map(drop)
    }

    /// Has `build` add code that one lane of each wave runs. It gets the number of lanes that are
    /// here. Helper lanes neither count nor run it.
    pub fn once_a_wave(
        &mut self,
        build: impl FnOnce(&mut Self, IntValue<'ctx>) -> Result<()>,
    ) -> Result<()> {
        let builder = self.builder();
        let (word, flag) = (builder.context().i32_type(), builder.context().bool_type());
        let elect = |log: &mut Self| {
            let lanes =
                builder.call(Op::WaveAllBitCount, None, word, &[builder.bool(true).into()], "")?;
            let is_first = builder.call(Op::WaveIsFirstLane, None, flag, &[], "")?;
            log.when(is_first, |log| build(log, lanes))
        };
        // Wave operations leave helpers out, unless a shader of model 6.7 or later asks for them.
        let model = self.shader.model()?;
        if model.version < Version::new(6, 7)
            || !matches!(model.stage, Stage::Pixel | Stage::Library)
        {
            return elect(self);
        }
        let is_helper: IntValue<'ctx> =
            builder.call(Op::IsHelperLane, Some(flag.into()), flag, &[], "")?;
        self.when(builder.build_not(is_helper, "")?, elect)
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
