//! dxil-opt beside DXC, LLVM's bare reading and writing, and `opt`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, hint};

use dxil_opt::container::{Container, FourCc};
use dxil_opt::dxil::Stage;
use dxil_opt::inkwell::context::Context;
use dxil_opt::llvm::io;

use crate::measure::{best_of, milliseconds};
use crate::support::{self, Finished, Run, hlsl, msdxc};
use crate::{PIXEL_HIT, generated, print_heading};

/// What DXC needs to come closest to a valid result.
const DXC_PASSES: [&str; 5] = [
    "hlsl-dxil-add-pixel-hit-instrmentation,rt-width=1920,num-pixels=2073600",
    "hlsl-dxilfinalize",
    "viewid-state",
    "strip-dead-prototypes",
    "hlsl-dxilemit",
];

/// How many copies of each generated shader make a batch.
const COPIES: [usize; 3] = [200, 20, 4];

pub fn throughput(shaders: &[PathBuf], runs: u32) {
    let columns =
        ["Shaders", "DXC", "LLVM floor", "-j1", "-j2", "DXC ÷ -j1", "-j1 ÷ floor", "-j1 ÷ -j2"];
    print_heading("pixel-hit, in ms a shader", &columns);
    compare("the folder's", shaders, runs);
    let generated = generated::shaders(Stage::Pixel).into_iter().zip(COPIES);
    for (scale, (shader, copies)) in generated::SCALES.iter().zip(generated) {
        compare(&format!("generated, {scale}×"), &vec![shader; copies], runs);
    }
    println!(
        "\ndxil-opt is timed as a whole process that writes files; DXC (optimise plus assemble) \
         and the floor (parse plus write) in process. -j1 and -j2 gave identical bytes.\n\
         Goals on real shaders: DXC ÷ -j1 at least 4.5, -j1 ÷ -j2 at least 1.7."
    );
}

/// Both under Wine, which charges far more than Windows or Linux for starting and for each file.
pub fn on_windows(shaders: &[PathBuf], runs: u32) {
    Command::new(support::repository("scripts/windows")).arg("build").succeeds();
    let program = || support::wine("dxil-opt".as_ref());
    let (folder, inputs) = copy_inputs(shaders);
    let totals = best_of(runs, || {
        let (whole, outputs) = ours(program(), &folder, 1);
        assert_eq!(outputs.len(), inputs.len());
        [dxc(&inputs), whole]
    });
    let [dxc, whole] = totals.map(|total| total / inputs.len() as f64);
    print_heading("pixel-hit under Wine, in ms a shader", &["DXC", "-j1", "DXC ÷ -j1"]);
    println!("| {dxc:.2} | {whole:.2} | {:.2} |\n\nGoal: at least 3.", dxc / whole);
}

/// A folder of numbered copies, and those.
fn copy_inputs(originals: &[PathBuf]) -> (PathBuf, Vec<PathBuf>) {
    let folder = support::scratch("inputs");
    let inputs: Vec<_> = (0..originals.len()).map(|n| folder.join(format!("{n}.dxil"))).collect();
    for (original, input) in originals.iter().zip(&inputs) {
        fs::copy(original, input).expect("copying a shader");
    }
    (folder, inputs)
}

fn compare(label: &str, originals: &[PathBuf], runs: u32) {
    let (folder, inputs) = copy_inputs(originals);
    let totals = best_of(runs, || {
        let [(one, alone), (two, together)] =
            [1, 2].map(|jobs| ours(support::dxil_opt(), &folder, jobs));
        assert!(alone.len() == inputs.len() && alone == together, "-j2 gave other bytes than -j1");
        [dxc(&inputs), llvm_floor(&inputs), one, two]
    });
    let [dxc, floor, one, two] = totals.map(|total| total / inputs.len() as f64);
    println!(
        "| {label} | {dxc:.2} | {floor:.2} | {one:.2} | {two:.2} | {:.2} | {:.2} | {:.2} |",
        dxc / one,
        one / floor,
        one / two
    );
}

/// The time, and the outputs.
fn ours(mut command: Command, inputs: &Path, jobs: u32) -> (f64, Vec<Vec<u8>>) {
    let folder = support::scratch("outputs");
    command.arg(inputs).args(["-passes", PIXEL_HIT, &format!("-j{jobs}"), "-o"]).arg(&folder);
    let time = milliseconds(|| drop(command.succeeds()));
    let outputs = support::files_under(&folder, "dxil").into_iter().map(fs::read);
    (time, outputs.collect::<Result<_, _>>().expect("reading the outputs"))
}

fn dxc(inputs: &[PathBuf]) -> f64 {
    let mut command = msdxc::command("opt");
    command.args(["--time", "-o"]).arg(support::scratch("dxc"));
    command.args(DXC_PASSES.iter().flat_map(|pass| ["--pass", pass])).args(inputs);
    // Some of DXC's results are invalid, which fails the call but not the clock.
    let Finished { stderr, .. } = command.output().expect("running msdxc").into();
    let seconds = |stage: &str| -> f64 {
        let mut values = stderr.split_whitespace().filter_map(|word| word.strip_prefix(stage));
        values
            .next_back()
            .and_then(|value| value.parse().ok())
            .unwrap_or_else(|| panic!("{stderr}"))
    };
    (seconds("optimise=") + seconds("assemble=")) * 1e3
}

fn llvm_floor(inputs: &[PathBuf]) -> f64 {
    let time = |input| {
        let container = Container::parse(&fs::read(input).expect("reading")).expect("a container");
        let bitcode = container.program(FourCc::DXIL).expect("a program").bitcode;
        milliseconds(|| {
            let context = Context::create();
            let module = io::read_bitcode(&context, bitcode, &mut Vec::new()).expect("a module");
            hint::black_box(module.write_bitcode_to_memory());
        })
    };
    inputs.iter().map(time).sum()
}

pub fn start_up(runs: u32) {
    // These runs are short, so they need more rounds to settle.
    const ROUNDS_PER_RUN: u32 = 10;
    let mut ours = support::dxil_opt();
    ours.arg(hlsl::container("cli/pixel.hlsl")).args(["-passes", PIXEL_HIT, "-o"]);
    ours.arg(support::scratch("start-up").join("out.dxil"));
    let mut opt = Command::new("opt-16");
    opt.arg("-disable-output");

    let [ours, opt] = best_of(runs * ROUNDS_PER_RUN, || {
        [&mut ours, &mut opt].map(|command| milliseconds(|| drop(command.succeeds())))
    });
    print_heading(
        "Start to exit, in ms",
        &["pixel-hit on a small shader", "opt-16 on nothing", "Ratio"],
    );
    println!("| {ours:.1} | {opt:.1} | {:.2} |\n\nGoal: at most 1.5.", ours / opt);
}
