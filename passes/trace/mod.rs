//! Logs every value that one invocation computes.
//!
//! The values of straight code share a record, so other invocations pay one branch for each.

mod values;

use inkwell::values::InstructionOpcode::{Alloca, Phi};
use inkwell::values::{FunctionValue, IntValue};

use self::values::{Traced, Values};
use super::selection::{PIXEL, Selection, THREAD, VERTEX};
use crate::Result;
use crate::capture::log::SiteKind;
use crate::capture::log::layout::TRACED_RUNS;
use crate::dxil::{AtomicOp, Stage};
use crate::llvm::{self, Value};
use crate::pass::{Options, PassInfo};
use crate::probe::{Log, Probe, is_last_chance};

/// The values wait in registers until their record is written.
const VALUES_IN_RECORD: usize = 32;

pub struct Trace {
    selection: Selection,
}

/// Values, and the instruction before which they are written.
type Batch<'ctx> = (Vec<Traced<'ctx>>, Value<'ctx>);

impl Probe for Trace {
    const INFO: PassInfo = PassInfo::new("trace", "Log every value that one invocation computes")
        .options(&[THREAD.default("0,0,0"), PIXEL, VERTEX]);

    fn new(options: &Options) -> Result<Self> {
        Ok(Self { selection: Selection::new(options)?.unwrap_or(Selection::FIRST_THREAD) })
    }

    fn instrument(&self, log: &mut Log<'_, '_>) -> Result<()> {
        for function in Vec::from_iter(log.shader().module().get_functions()) {
            let batches = batches(function);
            let Some(&(_, first)) = batches.first() else { continue };
            log.before(first)?;
            let Some(is_selected) = self.selection.test(log, function)? else { continue };
            let run = number_run(log, function, is_selected)?;
            for (values, next) in batches {
                log.before(next)?;
                log.when(is_selected, |log| write(log, run, values))?;
            }
        }
        Ok(())
    }
}

fn batches(function: FunctionValue<'_>) -> Vec<Batch<'_>> {
    let (mut values, mut batches, mut waiting) = (Values::of(function), Vec::new(), Vec::new());
    for instruction in llvm::instructions(function) {
        let is_due =
            instruction.as_instruction().is_some_and(|it| it.get_next_instruction().is_none())
                || is_last_chance(instruction)
                || waiting.len() >= VALUES_IN_RECORD
                    && !matches!(instruction.opcode(), Some(Phi | Alloca));
        if is_due && !waiting.is_empty() {
            batches.push((std::mem::take(&mut waiting), instruction));
        }
        waiting.extend(values.of_instruction(instruction));
    }
    batches
}

/// Takes a number that tells this invocation from others that the selection meets. It is 0 in code
/// that another shader's invocation calls.
fn number_run<'ctx>(
    log: &mut Log<'_, 'ctx>,
    function: FunctionValue<'ctx>,
    is_selected: IntValue<'ctx>,
) -> Result<IntValue<'ctx>> {
    use Stage::{AnyHit, Callable, ClosestHit, Intersection, Miss};
    let starts_run = log.shader().entry_points()?.iter().any(|entry| {
        [entry.function, entry.patch_constant_function()].contains(&Some(function))
            && !matches!(entry.stage, Intersection | AnyHit | ClosestHit | Miss | Callable)
    });
    let builder = log.builder();
    if !starts_run {
        return Ok(builder.u32(0));
    }
    let (handle, run) = (log.handle()?, log.variable()?);
    log.at_start(|log| {
        log.when(is_selected, |_| {
            let (counter, one) = (builder.u32(4 * TRACED_RUNS), builder.u32(1));
            run.set(
                &builder,
                builder.offset(builder.atomic(AtomicOp::Add, handle, counter, one, "")?, 1)?,
            )
        })?;
        run.get(&builder)
    })
}

fn write<'ctx>(
    log: &mut Log<'_, 'ctx>,
    run: IntValue<'ctx>,
    values: Vec<Traced<'ctx>>,
) -> Result<()> {
    let (builder, mut scalars) = (log.builder(), Vec::new());
    for Traced { instruction, value, ty, variable } in values {
        log.about(instruction);
        for component in builder.components(value)? {
            let site = log.add_site(SiteKind::Traced { ty, variable: variable.clone() })?;
            scalars.push((site, builder.words(component)?));
        }
    }
    // Only long vectors and long rows of phis need several records.
    scalars.chunks(3 * VALUES_IN_RECORD).try_for_each(|scalars| {
        let words = scalars.iter().flat_map(|(_, words)| words.iter().copied());
        log.record(scalars[0].0, &Vec::from_iter([run].into_iter().chain(words))).map(drop)
    })
}
