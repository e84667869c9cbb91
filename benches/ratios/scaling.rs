//! How time and memory grow with a shader's size, and memory with a batch's.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use dxil_opt::pass::{PassInfo, REGISTRY};
use dxil_opt::{Pipeline, Settings};

use crate::measure::{best_of, milliseconds, peak_megabytes};
use crate::support::Run;
use crate::{PIXEL_HIT, generated, print_heading, support};

/// The pass with the options that it needs.
fn pipeline_for(pass: &PassInfo) -> &'static str {
    match pass.name {
        "pixel-hit" => PIXEL_HIT,
        "rebind" => "rebind<from=t0:0;to=t7:2>",
        "specialize" => "specialize<b0:0+0=0.5f>",
        name => name,
    }
}

pub fn shader_size(runs: u32) {
    let columns = ["Pass", "ms in process", "Growth", "ms as a command", "Growth", "MB", "Growth"];
    print_heading("Shaders of 1×, 10× and 100× the size", &columns);
    let shaders = generated::STAGES.map(|stage| (stage, generated::shaders(stage)));
    for pass in REGISTRY.iter().map(|pass| &pass.info) {
        let mut served = shaders.iter().filter(|(stage, _)| pass.serves(*stage));
        // A pixel shader's outputs cannot have a variable row.
        let skipped = usize::from(pass.name == "eliminate-output-dynamic");
        let (_, files) = served.nth(skipped).expect("a template for one of the pass's stages");
        let pipeline = pipeline_for(pass);
        let times = best_of(runs, || files.each_ref().map(|file| time_in_process(pipeline, file)));
        let whole = best_of(runs, || files.each_ref().map(|file| time_as_command(pipeline, file)));
        let memory = files.each_ref().map(|file| peak_memory(pipeline, file));
        println!(
            "| `{}` | {} | {} | {} |",
            pass.name,
            growth(times),
            growth(whole),
            growth(memory)
        );
    }
    println!(
        "\nThe time in process leaves out start-up, which hides growth. \
         Memory is the worker's peak.\nGoal: no growth above 12."
    );
}

pub fn branches(runs: u32) {
    let files = [800, 2_400].map(generated::branches);
    let [small, large] =
        best_of(runs, || files.each_ref().map(|it| time_as_command("optimize", it)));
    let [least, most] = files.each_ref().map(|file| peak_memory("optimize", file));
    print_heading("`-O` on 800 and 2,400 branches that sample", &["ms", "Growth", "MB", "Growth"]);
    println!(
        "| {small:.0}, {large:.0} | {:.1} | {least:.1}, {most:.1} | {:.1} |\n\nGoal: no growth above 4.",
        large / small,
        most / least
    );
}

fn growth([small, medium, large]: [f64; 3]) -> String {
    format!("{small:.1}, {medium:.1}, {large:.1} | {:.1}, {:.1}", medium / small, large / medium)
}

fn time_in_process(pipeline: &str, shader: &Path) -> f64 {
    let input = fs::read(shader).expect("reading a shader");
    let mut settings = Settings::default();
    settings.rewrite = true;
    milliseconds(|| {
        let output = Pipeline::parse(pipeline).and_then(|passes| passes.run(&input, &settings));
        output.unwrap_or_else(|error| panic!("{pipeline} on {}: {error}", shader.display()));
    })
}

fn command(pipeline: &str, input: &Path) -> Command {
    let mut command = support::dxil_opt();
    command.arg(input).args(["-passes", pipeline, "--rewrite", "-j1", "-o"]);
    command.arg(support::scratch("outputs"));
    command
}

fn time_as_command(pipeline: &str, input: &Path) -> f64 {
    let mut command = command(pipeline, input);
    milliseconds(|| drop(command.succeeds()))
}

fn peak_memory(pipeline: &str, input: &Path) -> f64 {
    peak_megabytes(&command(pipeline, input))
}

pub fn batch_size(shaders: &[PathBuf]) {
    let [small, large] = [1_000, 10_000].map(|count| {
        let folder = support::scratch("inputs");
        // The larger batch repeats the smaller, so that both hold the same largest shader.
        let thousand = shaders.iter().cycle().take(1_000);
        for (index, shader) in thousand.cycle().take(count).enumerate() {
            fs::copy(shader, folder.join(format!("{index}.dxil"))).expect("copying a shader");
        }
        peak_memory(PIXEL_HIT, &folder)
    });
    print_heading("Ten times the files: the worker's peak, in MB", &["1,000", "10,000", "Ratio"]);
    println!(
        "| {small:.1} | {large:.1} | {:.2} |\n\nGoal: no growth, and under 150.",
        large / small
    );
}
