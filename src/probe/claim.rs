//! Finding a key's slot in a table of the log, with no lock and no waiting.
//!
//! Each word of the key is claimed by compare-and-exchange, by those who agree with the words before
//! it. A word never changes once it is set, so all who have one key end at one slot.

use inkwell::IntPredicate::EQ;
use inkwell::values::{IntValue, StructValue};

use super::log::Log;
use crate::Result;
use crate::capture::log::layout::Table;
use crate::dxil::{Builder, Op};

/// Spreads consecutive numbers over all words.
const SCATTER: u32 = 0x9e37_79b1;

impl<'ctx> Log<'_, 'ctx> {
    /// The byte offset of the first slot that this shader tries for `key`, whose words are not 0.
    pub(super) fn home(&self, table: Table, key: &[IntValue<'ctx>]) -> Result<IntValue<'ctx>> {
        let builder = &self.builder;
        let mut hash = builder.u32(self.entry.id);
        for &word in key {
            let mixed = builder.build_xor(word, hash, "")?;
            hash = builder.build_int_mul(mixed, builder.u32(SCATTER), "")?;
        }
        let index = builder.build_int_unsigned_rem(hash, builder.u32(table.homes()), "")?;
        builder.scaled(index, 4 * table.slot_words, builder.u32(4 * table.slot(0)))
    }

    /// The byte offset of the slot for `key`, or of the spill slot if there is no room near `home`.
    /// A helper lane gets either.
    pub(super) fn claim(
        &mut self,
        table: Table,
        key: &[IntValue<'ctx>],
        home: IntValue<'ctx>,
    ) -> Result<IntValue<'ctx>> {
        let (handle, builder) = (self.handle()?, self.builder());
        let (zero, step) = (builder.u32(0), 4 * table.slot_words);
        let last = builder.build_int_add(home, builder.u32(step * (table.probes() - 1)), "")?;
        let (slot, is_ours) = self.repeat(home, step, |log, slot| {
            let mut agrees = None;
            for (&word, distance) in [builder.u32(log.entry.id)].iter().chain(key).zip(0..) {
                let at = builder.offset(slot, 4 * distance)?;
                let new = agrees.map_or(Ok(word), |agrees| builder.choose(agrees, word, zero))?;
                let old = builder.compare_exchange(handle, at, zero, new)?;
                let now = builder.choose(builder.compare(EQ, old, 0)?, new, old)?;
                let is_same = builder.build_int_compare(EQ, now, word, "")?;
                agrees = Some(agrees.map_or(Ok(is_same), |it| builder.build_and(it, is_same, ""))?);
            }
            let is_ours = agrees.unwrap_or(builder.bool(true));
            let is_last = builder.build_int_compare(EQ, slot, last, "")?;
            Ok((builder.build_or(is_ours, is_last, "")?, (slot, is_ours)))
        })?;
        builder.choose(is_ours, slot, builder.u32(4 * table.spill))
    }

    /// Builds a loop whose counter goes up from `start` by `step`. `body` returns whether to stop,
    /// and a result. Building then goes on after the loop.
    pub fn repeat<T>(
        &mut self,
        start: IntValue<'ctx>,
        step: u32,
        body: impl FnOnce(&mut Self, IntValue<'ctx>) -> Result<(IntValue<'ctx>, T)>,
    ) -> Result<T> {
        let (next, builder) = (self.next_instruction()?, self.builder());
        let location = builder.get_current_debug_location();
        let counter = self.variable()?;
        counter.set(&builder, start)?;
        let header = builder.open_block_before(next, "")?;
        builder.build_unconditional_branch(header)?;
        builder.position_before(&next);
        builder.set_location(location);
        let current = counter.get(&builder)?;
        let (is_done, result) = body(self, current)?;
        counter.set(&builder, builder.offset(current, step)?)?;
        let rest = builder.open_block_before(next, "")?;
        builder.build_conditional_branch(is_done, rest, header)?;
        builder.position_before(&next);
        builder.set_location(location);
        Ok(result)
    }
}

impl<'ctx> Builder<'ctx> {
    /// Replaces the word at a byte offset of a raw buffer if it is `expected`, and returns it.
    pub(super) fn compare_exchange(
        &self,
        buffer: StructValue<'ctx>,
        offset: IntValue<'ctx>,
        expected: IntValue<'ctx>,
        new: IntValue<'ctx>,
    ) -> Result<IntValue<'ctx>> {
        let unused = self.context().i32_type().get_undef().into();
        let arguments = [buffer.into(), offset.into(), unused, unused, expected.into(), new.into()];
        self.call_i32(Op::AtomicCompareExchange, &arguments, "")
    }
}
