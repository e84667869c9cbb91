//! Runs the validator in the middle of a pipeline.

use crate::Result;
use crate::dxil::Shader;
use crate::pass::{Options, Outcome, Pass, PassInfo};

pub struct Verify;

impl Pass for Verify {
    const INFO: PassInfo =
        PassInfo::new("verify", "Fail if the module, as it stands, breaks a rule of DXIL")
            .any_module()
            .only_observes();

    fn new(_: &Options) -> Result<Self> {
        Ok(Self)
    }

    fn run(&self, shader: &mut Shader<'_>) -> Result<Outcome> {
        shader.validate().map(|()| Outcome::Unchanged)
    }
}
