//! Makes the depth and stencil tests run before a pixel shader.

use crate::Result;
use crate::dxil::{EntryPoint, Op, SemanticKind, Shader, Stage};
use crate::pass::{Options, Outcome, Pass, PassInfo};

pub struct ForceEarlyZ;

impl Pass for ForceEarlyZ {
    const INFO: PassInfo = PassInfo::new(
        "force-early-z",
        "Run the depth and stencil tests before the shader, as `[earlydepthstencil]` does",
    )
    .dxc_names(&["hlsl-dxil-force-early-z"])
    .stages(&[Stage::Pixel]);

    fn new(_: &Options) -> Result<Self> {
        Ok(Self)
    }

    fn run(&self, shader: &mut Shader<'_>) -> Result<Outcome> {
        let mut entries = shader.entry_points_of(Stage::Pixel)?;
        entries.retain(|entry| entry.flags() & EntryPoint::EARLY_DEPTH_STENCIL == 0);
        for entry in &mut entries {
            warn_of_side_effects(shader, entry);
            entry.set_flags(entry.flags() | EntryPoint::EARLY_DEPTH_STENCIL);
            shader.update_entry_point(entry);
        }
        Ok(Outcome::changed_if(!entries.is_empty()))
    }
}

fn warn_of_side_effects(shader: &mut Shader<'_>, entry: &EntryPoint<'_>) {
    use SemanticKind::{Coverage, Depth, DepthGreaterEqual, DepthLessEqual, StencilRef};
    let mut warn =
        |effect: &str| shader.warn(format!("early depth is forced on `{}`, {effect}", entry.name));
    if entry.calls().any(|call| call.op() == Op::Discard) {
        warn("so the pixels that it discards still write depth and stencil");
    }
    for output in &entry.outputs {
        if matches!(
            output.semantic,
            Depth | DepthLessEqual | DepthGreaterEqual | StencilRef | Coverage
        ) {
            warn(&format!(
                "so the depth and stencil tests ignore the {} that it writes",
                output.name
            ));
        }
    }
}
