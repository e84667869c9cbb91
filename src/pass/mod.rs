//! What a pass is: the [`Pass`] trait, its description and its options.
//!
//! A pass edits a [`Shader`] and says whether it did. The pipeline checks the stage before, and
//! afterwards brings the flags and every container part back in step.

pub mod buffer;
mod dxc_passes;
mod info;
mod log_info;
mod log_options;
mod options;
mod outcome;
mod spelling;
mod state;

pub(crate) use dxc_passes::counterpart_of;
pub use dxc_passes::is_dxc_pass;
pub use info::{OptionInfo, OptionKind, PassInfo};
pub use log_info::LOG_OPTIONS;
pub(crate) use log_options::LogOptions;
pub use options::{Options, parse_register, parse_u32};
pub use outcome::Outcome;
#[doc(hidden)]
pub use spelling::did_you_mean;
pub(crate) use spelling::nearest;
pub(crate) use state::Member;
pub use state::PipelineState;

use self::buffer::Buffer;
use crate::Result;
use crate::dxil::Shader;
// A released path.
#[doc(hidden)]
pub use crate::pipeline::REGISTRY;

/// A transformation or an analysis. One value serves many shaders, on any thread.
pub trait Pass: Sized + Send + Sync + 'static {
    /// Its name, stages and options, for the pipeline's parser, the help and the reference.
    const INFO: PassInfo;

    /// Reads the options, which [`Self::INFO`] has already vetted one by one.
    fn new(options: &Options) -> Result<Self>;

    /// Works on one shader. After an error the shader is thrown away; but
    /// [`NotApplicable`](crate::Error::NotApplicable) must come before any edit, since in a batch
    /// the other passes go on.
    fn run(&self, shader: &mut Shader<'_>) -> Result<Outcome>;

    /// The buffers that it binds. Every root signature gains them, also in the shaders that the
    /// pass does not serve, and later passes keep off their registers.
    fn buffers(&self) -> Vec<Buffer> {
        Vec::new()
    }

    /// Works on the stages of one pipeline state. A pass that needs its neighbours overrides it.
    fn run_on_state(&self, state: &mut PipelineState<'_, '_>) -> Result<()> {
        state.each(|shader| self.run(shader))
    }
}

/// A [`Pass`] with its type forgotten.
pub(crate) trait AnyPass: Send + Sync {
    fn run_alone(&self, shader: &mut Shader<'_>) -> Result<Outcome>;
    fn run_together(&self, state: &mut PipelineState<'_, '_>) -> Result<()>;
    fn all_buffers(&self) -> Vec<Buffer>;
}

impl<P: Pass> AnyPass for P {
    fn run_alone(&self, shader: &mut Shader<'_>) -> Result<Outcome> {
        self.run(shader)
    }

    fn run_together(&self, state: &mut PipelineState<'_, '_>) -> Result<()> {
        self.run_on_state(state)
    }

    fn all_buffers(&self) -> Vec<Buffer> {
        self.buffers()
    }
}

/// A pass that pipeline text can name.
#[derive(Clone, Copy, Debug)]
pub struct Registration {
    /// Its description.
    pub info: PassInfo,
    pub(crate) create: fn(&Options) -> Result<Box<dyn AnyPass>>,
}

impl Registration {
    /// Registers `P`.
    pub const fn of<P: Pass>() -> Self {
        Self { info: P::INFO, create: |options| Ok(Box::new(P::new(options)?)) }
    }
}
