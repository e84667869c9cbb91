//! Makes every access to a multisampled texture use sample 0.

use crate::Result;
use crate::dxil::{Operands, Shader};
use crate::pass::{Options, Outcome, Pass, PassInfo};

pub struct ReduceMsaa;

impl Pass for ReduceMsaa {
    const INFO: PassInfo = PassInfo::new(
        "reduce-msaa",
        "Use sample 0 in every load from, and store to, a multisampled texture",
    )
    .dxc_names(&["hlsl-dxil-reduce-msaa-to-single"]);

    fn new(_: &Options) -> Result<Self> {
        Ok(Self)
    }

    fn run(&self, shader: &mut Shader<'_>) -> Result<Outcome> {
        let resources = shader.resource_map()?;
        let zero = shader.builder().u32(0);
        let mut outcome = Outcome::Unchanged;
        for call in shader.calls() {
            let (sample, is_multisampled) = match call.operands() {
                // On other textures the same operand is the mip level.
                Operands::TextureLoad { srv, mipLevelOrSampleCount, .. } => {
                    let ty = resources.type_of(srv.get());
                    (mipLevelOrSampleCount, ty.map(|ty| ty.kind.is_multisampled()))
                }
                Operands::TextureStoreSample { sampleIdx, .. } => (sampleIdx, Some(true)),
                _ => continue,
            };
            match is_multisampled {
                _ if sample.get() == zero.into() => {}
                Some(true) => {
                    sample.set(zero);
                    outcome = Outcome::Changed;
                }
                Some(false) => {}
                None => shader.warn("reduce-msaa left a load alone, because the module does not say which texture it reads"),
            }
        }
        Ok(outcome)
    }
}
