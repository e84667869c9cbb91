//! Makes a pixel shader keep every pixel that it would have discarded.

use crate::Result;
use crate::dxil::{Call, Op, Shader, Stage};
use crate::pass::{Options, Outcome, Pass, PassInfo};

pub struct RemoveDiscards;

impl Pass for RemoveDiscards {
    const INFO: PassInfo =
        PassInfo::new("remove-discards", "Keep the pixels that `discard` or `clip` would drop")
            .dxc_names(&["hlsl-dxil-remove-discards"])
            .stages(&[Stage::Pixel]);

    fn new(_: &Options) -> Result<Self> {
        Ok(Self)
    }

    fn run(&self, shader: &mut Shader<'_>) -> Result<Outcome> {
        let discards: Vec<_> = shader.calls_to(Op::Discard).collect();
        let outcome = Outcome::changed_if(!discards.is_empty());
        discards.into_iter().for_each(Call::erase);
        Ok(outcome)
    }
}
