//! Passes that write to [the log](crate::capture::log): checks and observers.
//!
//! A [`Probe`] says where to look and what is wrong. The [`Log`] does the rest: the binding, the
//! code that writes, source lines and the manifest, so that `dxil-decode log` reads the result.
//!
//! ```
//! use dxil_opt::dxil::Operands;
//! use dxil_opt::inkwell::IntPredicate::UGT;
//! use dxil_opt::pass::{Options, PassInfo};
//! use dxil_opt::probe::{Check, Log, Probe};
//!
//! struct CheckLanes;
//!
//! impl Probe for CheckLanes {
//!     const INFO: PassInfo = PassInfo::new("check-lanes", "Find reads that need wide waves");
//!
//!     fn new(_: &Options) -> dxil_opt::Result<Self> {
//!         Ok(Self)
//!     }
//!
//!     fn instrument(&self, log: &mut Log<'_, '_>) -> dxil_opt::Result<()> {
//!         for call in log.calls() {
//!             let Operands::WaveReadLaneAt { lane, .. } = call.operands() else { continue };
//!             let builder = log.before(call.value())?;
//!             let is_high = builder.build_int_compare(UGT, lane.int()?, builder.u32(31), "")?;
//!             log.report(Check::defined("lane"), is_high, "reads lane %u", &[lane.get()])?;
//!         }
//!         Ok(())
//!     }
//! }
//! ```
//!
//! # Messages
//!
//! A message is a format and its values. `%u`, `%d` and `%x` take an integer of at most 32 bits,
//! `%g` a `half` or a `float`, and each with `l` one of 64 bits. `%L` takes the number that
//! [`Log::place`] gave. Pass other text, such as a resource's name, through [`escape`]. Constants
//! go to the manifest and cost the shader nothing.

mod claim;
mod counters;
mod early_depth;
mod exits;
mod findings;
mod group;
mod group_slots;
mod guard;
mod invocation;
mod log;
pub(crate) mod markers;
mod numbers;
mod place;
mod records;
pub(crate) mod session;

pub use counters::Counters;
pub(crate) use exits::{interrupts, is_last_chance};
pub(crate) use group::{Group, GroupMemory, GroupWords};
pub(crate) use log::move_outputs_after;
pub use log::{Check, Log, Variable};
pub(crate) use place::{readable_name, variable_name};

use crate::Result;
pub use crate::capture::log::format::escape;
use crate::dxil::Shader;
use crate::pass::{Options, Outcome, Pass, PassInfo};

/// A pass that writes to the log. Every probe is a [`Pass`], and also takes the
/// [log's options](crate::pass::LOG_OPTIONS).
pub trait Probe: Sized + Send + Sync + 'static {
    /// Its name, stages and options.
    const INFO: PassInfo;

    /// Reads its options.
    fn new(options: &Options) -> Result<Self>;

    /// Adds its code to one shader. Probes that are handed one log share their code at the exits.
    fn instrument(&self, log: &mut Log<'_, '_>) -> Result<()>;
}

impl<P: Probe> Pass for P {
    const INFO: PassInfo = <P as Probe>::INFO.logs(None);

    fn new(options: &Options) -> Result<Self> {
        Probe::new(options)
    }

    fn run(&self, shader: &mut Shader<'_>) -> Result<Outcome> {
        run(shader, |log| self.instrument(log))
    }
}

/// Lends `instrument` the log, and finishes what it began.
pub(crate) fn run<'ctx>(
    shader: &mut Shader<'ctx>,
    instrument: impl FnOnce(&mut Log<'_, 'ctx>) -> Result<()>,
) -> Result<Outcome> {
    let entry = session::take_entry(shader)?;
    let was_marking = shader.mark_added_code(true);
    let mut log = Log::new(shader, entry)?;
    instrument(&mut log)?;
    log.write_faults_at_exits()?;
    log.share_invocation()?;
    let entry = log.into_entry();
    shader.notes().manifest.push(entry);
    shader.mark_added_code(was_marking);
    // Even with no site the root signature has the log, as those of the other stages do.
    Ok(Outcome::Changed)
}
