//! What the layers under the passes promise: their order, their analyses and their safety.

#[path = "../support/mod.rs"]
mod support;

mod analyses;
mod layers;
mod manual;
mod wrappers;

use dxil_opt::dxil::Shader;
use dxil_opt::pass::{Options, Outcome, Pass, PassInfo};
use dxil_opt::{Emit, Pipeline, Result, Settings};

struct Trial(fn(&mut Shader<'_>) -> Outcome);

impl Pass for Trial {
    const INFO: PassInfo = PassInfo::new("trial", "Do what a test says").any_module();

    fn new(_: &Options) -> Result<Self> {
        unreachable!("it is never named")
    }

    fn run(&self, shader: &mut Shader<'_>) -> Result<Outcome> {
        Ok(self.0(shader))
    }
}

/// The text that `passes` make of a module.
fn run(text: &str, passes: &[fn(&mut Shader<'_>) -> Outcome]) -> Result<String> {
    let (mut pipeline, mut settings) = (Pipeline::default(), Settings::default());
    passes.iter().for_each(|&pass| _ = pipeline.push(Trial(pass)));
    settings.emit = Emit::Text;
    Ok(String::from_utf8(pipeline.run(text.as_bytes(), &settings)?.bytes).unwrap())
}
