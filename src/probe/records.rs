//! Records: each is written where it happens, at the next free place.

use inkwell::IntPredicate::{UGT, ULE};
use inkwell::values::IntValue;

use super::log::Log;
use crate::capture::log::SiteKind;
use crate::capture::log::layout::{self, CURSOR, LOST_RECORDS, LOST_WORDS, MAX_RECORD_WORDS};
use crate::dxil::AtomicOp;
use crate::llvm::Value;
use crate::{Error, Result};

impl<'ctx> Log<'_, 'ctx> {
    /// Writes a [message](super#messages) each time that this place is reached.
    pub fn print(&mut self, format: &str, values: &[Value<'ctx>]) -> Result<()> {
        let (message, words) = self.builder.message(format, values)?;
        let site = self.add_site(SiteKind::Print { message })?;
        self.record(site, &words).map(drop)
    }

    /// Writes the shader, the site, the invocation, the tag if there is one, and `values`. Returns
    /// how many words of records came before.
    pub(crate) fn record(
        &mut self,
        site: u32,
        values: &[IntValue<'ctx>],
    ) -> Result<IntValue<'ctx>> {
        let (handle, builder, region) = (self.handle()?, self.builder(), self.layout().records());
        let body = [&self.invocation()?[..], self.tag()?.as_slice(), values].concat();
        let (length, capacity) = (2 + body.len() as u32, region.len() as u32);
        if length > MAX_RECORD_WORDS {
            let cause = format!("a record holds {MAX_RECORD_WORDS} words, not {length}");
            return Err(Error::Limit(cause));
        }
        let head = [self.entry.id, layout::record_label(site, length)].map(|it| builder.u32(it));
        let update = |op, word: u32, value| {
            builder.atomic(op, handle, builder.u32(4 * word), builder.u32(value), "")
        };
        let place = update(AtomicOp::Add, CURSOR, length)?;
        self.when(builder.compare(ULE, place, capacity - length)?, |_| {
            let offset = builder.build_left_shift(place, builder.u32(2), "")?;
            let offset = builder.offset(offset, 4 * region.start)?;
            builder.buffer_store(handle, offset, &[&head[..], &body].concat())
        })?;
        self.when(builder.compare(UGT, place, capacity - length)?, |_| {
            // Left to grow, the cursor would wrap round to the first records.
            update(AtomicOp::UnsignedMin, CURSOR, capacity)?;
            update(AtomicOp::Add, LOST_RECORDS, 1)?;
            update(AtomicOp::Add, LOST_WORDS, length).map(drop)
        })?;
        Ok(place)
    }
}
