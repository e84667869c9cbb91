//! Shaders of any size, from the templates in `shaders/`.

use std::fs;
use std::path::PathBuf;

use dxil_opt::dxil::Stage;

use crate::support::{self, hlsl};

/// The stages that have a template.
pub const STAGES: [Stage; 3] = [Stage::Pixel, Stage::Mesh, Stage::Amplification];
pub const SCALES: [u32; 3] = [1, 10, 100];

/// At scale 1 this makes a few hundred instructions, like a common shader.
const STEPS_PER_SCALE: u32 = 10;

/// The container of a stage's template at each of [`SCALES`].
pub fn shaders(stage: Stage) -> [PathBuf; 3] {
    let template = support::repository(format!("benches/ratios/shaders/{stage}.hlsl"));
    let template = fs::read_to_string(template).expect("reading a template");
    let folder = support::scratch(stage.to_string());
    let sources = SCALES.map(|scale| {
        let steps: String = (0..scale * STEPS_PER_SCALE).map(|n| format!(" STEP({n})")).collect();
        let source = folder.join(format!("{stage}-{scale}x.hlsl"));
        fs::write(&source, format!("#define STEPS{steps}\n{template}")).expect("writing a source");
        source
    });
    hlsl::compile(&sources).try_into().expect("a container for each source")
}

/// A pixel shader that reads the same constant in each of many branches, and writes nothing.
pub fn branches(count: u32) -> PathBuf {
    let line = |n| format!("[branch] if (a.x > {n}) a += t.Sample(s, a.xy + k);\n");
    let text = format!(
        "// dxc: -T ps_6_0\ncbuffer C {{ float2 k; }}; Texture2D t; SamplerState s;\n\
         float4 main(float4 a : A) : SV_Target {{\n{}return a;\n}}\n",
        String::from_iter((0..count).map(line))
    );
    let source = support::scratch("branches").join(format!("branches-{count}.hlsl"));
    fs::write(&source, text).expect("writing a source");
    hlsl::compile(&[source]).remove(0)
}
