//! Every check at once, with one copy of the code that writes their findings.

use super::check_barriers::CheckBarriers;
use super::check_bounds::{
    ARRAY_SIZE, CheckBounds, HEAP_SIZE, ROOT_DESCRIPTORS, SAMPLER_HEAP_SIZE, UNDEFINED_ONLY,
};
use super::check_loops::{CheckLoops, LIMIT};
use super::check_outputs::CheckOutputs;
use super::check_races::CheckRaces;
use super::check_rays::CheckRays;
use super::check_uniform::CheckUniform;
use super::printf::Printf;
use super::selection::{PIXEL, RECTANGLE, THREAD, VERTEX};
use crate::Result;
use crate::pass::{Options, PassInfo};
use crate::probe::{Log, Probe};

pub struct Sanitize {
    bounds: CheckBounds,
    loops: CheckLoops,
    /// `None` under `undefined-only`.
    outputs: Option<CheckOutputs>,
    printf: Printf,
}

impl Probe for Sanitize {
    const INFO: PassInfo = PassInfo::new("sanitize", "Run every check but check-nan, and printf")
        .options(&[
            UNDEFINED_ONLY,
            ROOT_DESCRIPTORS,
            ARRAY_SIZE,
            HEAP_SIZE,
            SAMPLER_HEAP_SIZE,
            LIMIT,
            THREAD,
            PIXEL,
            RECTANGLE,
            VERTEX,
        ]);

    fn new(options: &Options) -> Result<Self> {
        Ok(Self {
            bounds: CheckBounds::new(options)?,
            loops: CheckLoops::new(options)?,
            outputs: (!options.flag(&UNDEFINED_ONLY)).then_some(CheckOutputs),
            printf: Printf::new(options)?,
        })
    }

    /// Bounds come first, so that other checks see only the accesses that happen. Loops come
    /// last, since their counters would hide from the others which branches are uniform.
    fn instrument(&self, log: &mut Log<'_, '_>) -> Result<()> {
        self.bounds.instrument(log)?;
        CheckUniform.instrument(log)?;
        CheckBarriers.instrument(log)?;
        CheckRaces.instrument(log)?;
        CheckRays.instrument(log)?;
        self.outputs.iter().try_for_each(|check| check.instrument(log))?;
        self.printf.instrument(log)?;
        self.loops.instrument(log)
    }
}
