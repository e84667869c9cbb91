//! Notes which descriptors a shader reads and writes, in two bits for each.

mod slots;
mod uses;

use std::collections::BTreeMap;

use inkwell::IntPredicate::{EQ, NE};
use inkwell::values::IntValue;

use self::slots::{NOWHERE, Slots};
use self::uses::{Batch, Use};
use crate::Result;
use crate::analysis::ControlFlow;
use crate::capture::log::SiteKind;
use crate::capture::log::layout::DESCRIPTORS_IN_WORD;
use crate::llvm::{self, Value};
use crate::pass::{Options, PassInfo};
use crate::probe::{Counters, Log, Probe};

pub struct TrackAccess;

impl Probe for TrackAccess {
    const INFO: PassInfo =
        PassInfo::new("track-access", "Note which descriptors and heap slots are read and written");

    fn new(_: &Options) -> Result<Self> {
        Ok(Self)
    }

    fn instrument(&self, log: &mut Log<'_, '_>) -> Result<()> {
        let (map, is_added) = (log.shader().named_resource_map()?, log.added_resources());
        let mut slots = Slots::new(map, |resource| !is_added(resource))?;
        let Some(&first) = log.instructions().first().filter(|_| !slots.tracked.is_empty()) else {
            return Ok(());
        };
        let length = slots.all().end.div_ceil(DESCRIPTORS_IN_WORD);
        let (counters, resources) = (log.reserve_counters(length)?, slots.tracked.clone());
        log.about(first);
        log.add_site(SiteKind::Accesses { first: counters.numbers().start, length, resources })?;

        let entries = Vec::from_iter(log.shader().entry_points()?.iter().map(|it| it.function));
        for function in Vec::from_iter(log.shader().module().get_functions()) {
            let batches = uses::batches(&ControlFlow::of(function), &slots);
            // A page shows that a draw ran, even if it touched nothing.
            if let Some(first) =
                llvm::instructions(function).next().filter(|_| entries.contains(&Some(function)))
            {
                log.before(first)?;
                log.claim_page_if_tagged(counters)?;
            }
            batches.into_iter().try_for_each(|batch| note(log, &mut slots, counters, batch))?;
        }
        Ok(())
    }
}

fn note<'ctx>(
    log: &mut Log<'_, 'ctx>,
    slots: &mut Slots<'ctx>,
    counters: Counters,
    (place, uses): Batch<'ctx>,
) -> Result<()> {
    let (mut fixed, mut varying, mut reach) =
        (BTreeMap::<u32, u32>::new(), Vec::new(), slots.all().end..0);
    let (builder, has_waited) = (log.builder(), uses.iter().any(|it| it.end != place));
    for Use { descriptor, bits, end } in uses {
        log.before(end)?;
        let (mut slot, range) = slots.build(log, descriptor)?;
        if end != place {
            let waiting = log.variable()?;
            waiting.set(&builder, slot)?;
            slot = waiting.get(&*log.before(place)?)?;
            waiting.set(&builder, builder.u32(NOWHERE))?;
        }
        if let Some(slot) = Value::from(slot).as_u32() {
            *fixed.entry(slot / DESCRIPTORS_IN_WORD).or_default() |=
                bits << (slot % DESCRIPTORS_IN_WORD * 2);
        } else {
            varying.push([slot, builder.u32(bits)]);
            reach = reach.start.min(range.start)..reach.end.max(range.end);
        }
    }
    let first = counters.numbers().start;
    for (word, bits) in fixed {
        log.set_bits(counters, builder.u32(first + word), builder.u32(bits))?;
    }
    if varying.is_empty() {
        return Ok(());
    }
    let among =
        counters.part(reach.start / DESCRIPTORS_IN_WORD..reach.end.div_ceil(DESCRIPTORS_IN_WORD));
    in_turn(log, &varying, |log, [slot, bits]| {
        let is_used =
            if has_waited { builder.compare(NE, slot, NOWHERE)? } else { builder.bool(true) };
        log.when(is_used, |log| {
            let word = builder.build_right_shift(
                slot,
                builder.u32(DESCRIPTORS_IN_WORD.ilog2()),
                false,
                "",
            )?;
            let place = builder.build_and(slot, builder.u32(DESCRIPTORS_IN_WORD - 1), "")?;
            let bits =
                builder.build_left_shift(bits, builder.build_int_add(place, place, "")?, "")?;
            log.set_bits(among, builder.offset(word, first)?, bits)
        })
    })
}

/// Has one copy of the code, which is long if it must find a page, serve all the `rows`.
fn in_turn<'ctx>(
    log: &mut Log<'_, 'ctx>,
    rows: &[[IntValue<'ctx>; 2]],
    build: impl FnOnce(&mut Log<'_, 'ctx>, [IntValue<'ctx>; 2]) -> Result<()>,
) -> Result<()> {
    if let &[only] = rows {
        return build(log, only);
    }
    let builder = log.builder();
    log.repeat(builder.u32(0), 1, |log, turn| {
        let (mut chosen, mut is_last) = (rows[0], builder.bool(true));
        for (number, row) in (1..).zip(&rows[1..]) {
            is_last = builder.compare(EQ, turn, number)?;
            for (word, &own) in chosen.iter_mut().zip(row).filter(|(word, own)| **word != **own) {
                *word = builder.choose(is_last, own, *word)?;
            }
        }
        build(log, chosen).map(|()| (is_last, ()))
    })
}
