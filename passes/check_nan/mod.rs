//! Counts, for each instruction, how often a NaN or an infinity starts there.
//! [`crate::capture::nans`] defines the buffer.

mod probe;
mod sites;

use inkwell::values::{FunctionValue, InstructionValue};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Result;
use crate::capture::nans::Layout;
use crate::dxil::{Call, Op, Shader};
use crate::llvm;
use crate::pass::buffer::{Buffer, BufferSlot, REGISTER, SPACE};
use crate::pass::{Options, Outcome, Pass, PassInfo};
use probe::Probe;
pub(crate) use sites::sites;

pub struct CheckNan {
    slot: BufferSlot,
}

impl Pass for CheckNan {
    const INFO: PassInfo = PassInfo::new(
        "check-nan",
        "Count how often a NaN or an infinity starts at each instruction",
    )
    .options(&[REGISTER, SPACE])
    .only_observes();

    fn new(options: &Options) -> Result<Self> {
        Ok(Self { slot: BufferSlot::new(options)? })
    }

    fn buffers(&self) -> Vec<Buffer> {
        vec![self.slot.raw_uav(0)]
    }

    fn run(&self, shader: &mut Shader<'_>) -> Result<Outcome> {
        let model = shader.model()?;
        let layout = Layout::new(&sites(shader));
        let buffer = self.slot.add_raw_uav(shader, "NanCounts", layout.size_in_bytes())?;
        let entries: FxHashSet<FunctionValue<'_>> =
            shader.entry_points()?.iter().filter_map(|entry| entry.function).collect();

        let builder = shader.builder();
        let mut numbers = 0..;
        for function in
            shader.module().get_functions().filter(|f| f.get_first_basic_block().is_some())
        {
            let checked: Vec<_> = sites::in_function(function).zip(&mut numbers).collect();
            // A library's functions may be linked to entry points that are not instrumented.
            let writes_header = entries.contains(&function) || model.is_library();
            if checked.is_empty() && !writes_header {
                continue;
            }
            builder.position_at_start(function);
            let handle = builder.create_handle(model, &buffer, "NanCounts_Handle")?;
            if writes_header {
                builder.buffer_store(
                    handle,
                    builder.u32(0),
                    &layout.header().map(|word| builder.u32(word)),
                )?;
            }
            let postponed = postponed_checks(function);
            // Splitting a block moves all that follows, so going backwards keeps the work linear.
            for ((site, _), number) in checked.into_iter().rev() {
                let place = postponed.get(&site).copied().unwrap_or(site);
                Probe { builder: &builder, handle, layout, number }.check(site.into(), place)?;
            }
        }
        Ok(Outcome::Changed)
    }
}

/// The instructions whose check must wait, with the one that it must follow. The validator lets a
/// mesh shader write outputs before `SetMeshOutputCounts`, but only in the block of that call.
fn postponed_checks(
    function: FunctionValue<'_>,
) -> FxHashMap<InstructionValue<'_>, InstructionValue<'_>> {
    let mut calls = llvm::instructions(function).filter_map(Call::of);
    let Some(counts) = calls.find(|call| call.op() == Op::SetMeshOutputCounts) else {
        return FxHashMap::default();
    };
    let is_output = |instruction: &InstructionValue<'_>| {
        Call::of((*instruction).into()).is_some_and(|call| {
            matches!(call.op(), Op::StoreVertexOutput | Op::StorePrimitiveOutput | Op::EmitIndices)
        })
    };
    let counts = counts.instruction();
    let block = counts.get_parent().into_iter().flat_map(|block| block.get_instructions());
    let between = block.take_while(|&each| each != counts).skip_while(|each| !is_output(each));
    between.map(|instruction| (instruction, counts)).collect()
}
