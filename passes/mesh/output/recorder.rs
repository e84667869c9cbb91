//! Appends records to the buffer.

use inkwell::IntPredicate;
use inkwell::values::{IntValue, StructValue};

use crate::Result;
use crate::capture::mesh::{Event, Layout, Origin, Record};
use crate::dxil::{AtomicOp, Builder};

/// Writes one group's records, wherever the builder stands.
pub struct Recorder<'a, 'ctx> {
    builder: &'a Builder<'ctx>,
    layout: Layout,
    handle: StructValue<'ctx>,
    origin: Origin<IntValue<'ctx>>,
}

impl<'a, 'ctx> Recorder<'a, 'ctx> {
    /// Builds what each thread does before its first record.
    pub fn start(
        builder: &'a Builder<'ctx>,
        layout: Layout,
        handle: StructValue<'ctx>,
        origin: Origin<IntValue<'ctx>>,
    ) -> Result<Self> {
        let (counter, ceiling) =
            (builder.u32(layout.counter_offset()), builder.u32(Layout::COUNTER_CEILING));
        builder.atomic(AtomicOp::UnsignedMin, handle, counter, ceiling, "CounterBeforeClamp")?;
        Ok(Self { builder, layout, handle, origin })
    }

    /// Reserves room for the event's record, and writes it there or else in the spill area.
    pub fn write(&self, event: Event<IntValue<'ctx>>) -> Result<()> {
        let Self { builder, layout, handle, origin } = *self;
        let Some(words) = (Record { origin, event }).encode(|word| builder.u32(word)) else {
            return Ok(());
        };
        let length = 4 * words.len() as u32;

        let counter = builder.u32(layout.counter_offset());
        let reserved =
            builder.atomic(AtomicOp::Add, handle, counter, builder.u32(length), "UAVIncResult")?;
        let last_start = builder.u32(layout.capacity() - length);
        let fits = builder.build_int_compare(IntPredicate::ULE, reserved, last_start, "Fits")?;
        let offset =
            builder.build_select(fits, reserved, builder.u32(layout.capacity()), "RecordOffset")?;
        builder.buffer_store(handle, offset.into_int_value(), &words)
    }
}
