//! Counts, for each instruction, how often a NaN or an infinity starts there.
//! [`crate::capture::nans`] defines the buffer. With the option `log`, `starts` or `reaching`
//! reports to the log instead.

mod foreign;
mod probe;
mod reaching;
mod sites;
mod starts;

use inkwell::values::{FunctionValue, InstructionValue};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::capture::nans::{Layout, Site};
use crate::dxil::{Call, Op, Shader};
use crate::llvm;
use crate::pass::buffer::{Buffer, BufferSlot, REGISTER, SPACE};
use crate::pass::{LOG_OPTIONS, OptionInfo, Options, Outcome, Pass, PassInfo, PipelineState};
use crate::{Diagnostic, Error, Result};
use probe::Probe;
use sites::sites;

const LOG: OptionInfo =
    OptionInfo::flag("log", "Report each invocation's first to the log, whose space is 65001");
const REACHING: OptionInfo =
    OptionInfo::flag("reaching", "With `log`, report only those that flow into an output or a UAV");

pub struct CheckNan {
    slot: BufferSlot,
    logs: bool,
    only_reaching: bool,
}

impl Pass for CheckNan {
    const INFO: PassInfo = PassInfo::new(
        "check-nan",
        "Count how often a NaN or an infinity starts at each instruction",
    )
    .options(&[LOG, REACHING, REGISTER, SPACE])
    .logs(Some(&LOG))
    .only_observes();

    fn new(options: &Options) -> Result<Self> {
        let logs = options.flag(&LOG);
        let is_own = |it: &&OptionInfo| [REGISTER.name, SPACE.name].contains(&it.name);
        let mut for_log = LOG_OPTIONS.iter().filter(|it| !is_own(it)).chain([&REACHING]);
        if let Some(option) = for_log.find(|option| options.is_given(option) && !logs) {
            return Err(Error::Pipeline(format!("the option `{}` needs `log`", option.name)));
        }
        Ok(Self { slot: BufferSlot::new(options)?, logs, only_reaching: options.flag(&REACHING) })
    }

    fn buffers(&self) -> Vec<Buffer> {
        Vec::from_iter((!self.logs).then(|| self.slot.raw_uav(0)))
    }

    fn run_on_state(&self, state: &mut PipelineState<'_, '_>) -> Result<()> {
        let mut must_warn = !self.logs && state.stages().len() > 1;
        state.each(|shader| {
            if std::mem::take(&mut must_warn) {
                let message = "the stages would count in one buffer, which then cannot be decoded; \
                               check-nan<log> tells them apart";
                shader.diagnose(Diagnostic::warning("shared-nan-buffer", message));
            }
            self.run(shader)
        })
    }

    fn run(&self, shader: &mut Shader<'_>) -> Result<Outcome> {
        if self.logs {
            let check = if self.only_reaching { reaching::check_all } else { starts::check_all };
            return crate::probe::run(shader, check);
        }
        let (model, foreign) = (shader.model()?, foreign::loads(shader)?);
        let layout = Layout::new(&sites(shader, &foreign));
        let buffer = self.slot.add_raw_uav(shader, "NanCounts", layout.size_in_bytes())?;
        let entries: FxHashSet<FunctionValue<'_>> =
            shader.entry_points()?.iter().filter_map(|entry| entry.function).collect();

        let builder = shader.builder();
        let mut numbers = 0..;
        for function in
            shader.module().get_functions().filter(|f| f.get_first_basic_block().is_some())
        {
            let checked: Vec<_> =
                sites::in_function(function, &foreign).zip(&mut numbers).collect();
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

/// The sites of a shader from before or after the pass, whatever other passes added to it.
pub(crate) fn sites_to_decode(shader: &mut Shader<'_>) -> Result<Vec<Site>> {
    let foreign = foreign::loads(shader)?;
    let all = sites(shader, &FxHashSet::default());
    // The first release also counted in other passes' code, as the header that it wrote shows.
    let header = Layout::new(&all).header().map(Some);
    let writes_it =
        |store: Call<'_>| store.arguments().skip(3).take(3).map(|it| it.as_u32()).eq(header);
    let has_all = foreign.is_empty() || shader.calls_to(Op::BufferStore).any(writes_it);
    Ok(if has_all { all } else { sites(shader, &foreign) })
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
