//! Finds a loop that runs for too long, and leaves it.
//!
//! It is left by one of its own exits, so the code after it runs and meets its barriers, and
//! drivers get the control flow that the compiler wrote. `way_out` chooses the branches to steer.

mod way_out;

use inkwell::IntPredicate::{EQ, UGE};
use inkwell::basic_block::BasicBlock;
use inkwell::values::IntValue;

use self::way_out::WayOut;
use crate::Result;
use crate::dxil::Builder;
use crate::llvm::Value;
use crate::pass::{OptionInfo, Options, PassInfo};
use crate::probe::{Check, Log, Probe};

const LOOP: Check = Check::undefined("loop");

pub(super) const LIMIT: OptionInfo =
    OptionInfo::integer("limit", 1, u32::MAX - 1, "How many iterations a loop may have")
        .default("32768");

pub struct CheckLoops {
    limit: u32,
}

impl Probe for CheckLoops {
    const INFO: PassInfo =
        PassInfo::new("check-loops", "Find loops that run for too long, and leave them")
            .options(&[LIMIT]);

    fn new(options: &Options) -> Result<Self> {
        Ok(Self { limit: options.u32(&LIMIT)? })
    }

    fn instrument(&self, log: &mut Log<'_, '_>) -> Result<()> {
        log.shader().forget_analyses();
        for function in Vec::from_iter(log.shader().module().get_functions()) {
            let loops = log.shader().loops(function);
            let may_overrun = |&index: &usize| {
                loops.all()[index].most_iterations().is_none_or(|most| most > self.limit.into())
            };
            // Inner loops come first, so that an outer one has the last word on a branch of both.
            let suspects = (0..loops.all().len()).rev().filter(may_overrun);
            let ways = Vec::from_iter(suspects.filter_map(|index| WayOut::of(&loops, index)));
            ways.iter().try_for_each(|way| self.bound(log, way))?;
        }
        Ok(())
    }
}

impl CheckLoops {
    fn bound<'ctx>(&self, log: &mut Log<'_, 'ctx>, way: &WayOut<'ctx>) -> Result<()> {
        let builder = log.before(way.first)?;
        let (counter, head_start) = (log.variable()?, log.variable()?);
        let finished = counter.get(&builder)?;
        counter.set(&builder, builder.offset(finished, 1)?)?;
        let is_due = builder.compare(UGE, finished, self.limit - u32::from(way.ends_iteration))?;

        for &entry in &way.entries {
            counter.set(&*log.before(entry)?, head_start.get(&builder)?)?;
        }
        let message = format!("the loop runs for more than {} iterations", self.limit);
        for &(branch, target) in &way.turns {
            log.before(branch)?;
            log.about(way.statement);
            let is_wrong = steer(&builder, branch, target, is_due)?;
            log.report(LOOP, is_wrong, &message, &[])?;
            // With a new allowance each time, endless loops in a nest would multiply.
            if way.is_nested {
                let (spent, kept) = (builder.u32(self.limit), head_start.get(&builder)?);
                head_start.set(&builder, builder.choose(is_wrong, spent, kept)?)?;
            }
        }
        Ok(())
    }
}

/// Makes `branch` go to `target` if `is_due` holds, and returns whether that changes its course.
fn steer<'ctx>(
    builder: &Builder<'ctx>,
    branch: Value<'ctx>,
    target: BasicBlock<'ctx>,
    is_due: IntValue<'ctx>,
) -> Result<IntValue<'ctx>> {
    let Some((condition, wanted)) =
        branch.operand(0).and_then(Value::as_int).zip(branch.key_to(target))
    else {
        return Ok(builder.bool(false));
    };
    let (cases, default) = branch.cases();
    let is_default = default == Some(target);
    let exceptions = cases.into_iter().filter(|&(_, to)| (to == target) != is_default);
    let matches = exceptions.map(|(key, _)| match key == builder.bool(true) {
        true => Ok(condition),
        false => Ok(builder.build_int_compare(EQ, condition, key, "")?),
    });
    let is_exception = builder.any(matches.collect::<Result<Vec<_>>>()?)?;
    let strays = if is_default { is_exception } else { builder.build_not(is_exception, "")? };
    let is_steered = builder.build_and(is_due, strays, "")?;
    branch.set_operand(0, builder.choose(is_steered, wanted, condition)?);
    Ok(is_steered)
}
