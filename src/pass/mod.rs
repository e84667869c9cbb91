//! What a pass is: the [`Pass`] trait, its description and its options.
//!
//! A pass edits a [`Shader`] and says whether it did. The pipeline checks the stage before, and
//! afterwards brings the flags and every container part back in step.

pub mod buffer;
mod dxc_passes;
mod info;
mod options;
mod spelling;

pub use dxc_passes::is_dxc_pass;
pub use info::{OptionInfo, OptionKind, PassInfo};
pub use options::{Options, parse_register, parse_u32};
pub use spelling::did_you_mean;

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

    /// Works on one shader. After an error the shader is thrown away.
    fn run(&self, shader: &mut Shader<'_>) -> Result<Outcome>;
}

/// Whether a pass edited the shader. If none did, the output is the input, byte for byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[must_use]
pub enum Outcome {
    /// The module and its root signatures are as they were.
    Unchanged,
    /// Something was edited.
    Changed,
}

impl Outcome {
    /// [`Self::Changed`] if `is_changed` holds.
    pub fn changed_if(is_changed: bool) -> Self {
        if is_changed { Self::Changed } else { Self::Unchanged }
    }
}

/// [`Pass::run`], with the pass's type forgotten.
pub(crate) type Runner = Box<dyn Fn(&mut Shader<'_>) -> Result<Outcome> + Send + Sync>;

pub(crate) fn runner(pass: impl Pass) -> Runner {
    Box::new(move |shader| pass.run(shader))
}

/// A pass that pipeline text can name.
#[derive(Clone, Copy, Debug)]
pub struct Registration {
    /// Its description.
    pub info: PassInfo,
    pub(crate) create: fn(&Options) -> Result<Runner>,
}

impl Registration {
    /// Registers `P`.
    pub const fn of<P: Pass>() -> Self {
        Self { info: P::INFO, create: |options| P::new(options).map(runner) }
    }
}
