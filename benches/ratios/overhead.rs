//! How much longer instrumented shaders take on lavapipe than their originals.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::measure::{best_of, processor_seconds};
use crate::print_heading;
use crate::support::{Run, convert, dxil_decode, hlsl, repository, scratch};

const PASSES: [&str; 4] = ["check-bounds", "sanitize", "profile", "track-access"];

/// A shader, its groups, and its resources as `scripts/execute` takes them. `ONES` is a file of ones.
const WORKLOADS: [(&str, &str, &[&str]); 3] = [
    ("blur", "128x128", &["--texture=t0=1024x1024,rgba32f=f32:1", TARGET]),
    ("reduction", "256x256", &["--buffer=t0=ONES", "--buffer=u0=zero:262144"]),
    (
        "lights",
        "128x128",
        &[
            "--texture=t0=1024x1024,rgba32f=f32:0.5",
            "--buffer=t1=ONES",
            "--buffer=t2=zero:65536",
            "--buffer=b0=u32:64,0,0,0",
            TARGET,
        ],
    ),
];
const TARGET: &str = "--texture=u0=1024x1024,rgba32f=f32:0";

pub fn on_lavapipe(runs: u32) {
    print_heading("Running on lavapipe", &[&["Shader", "Original, ms"], &PASSES[..]].concat());
    let folder = scratch("overhead");
    let (ones, log) = (folder.join("ones.bin"), folder.join("log.bin"));
    fs::write(&ones, 1f32.to_le_bytes().repeat(1 << 18)).expect("writing the input");
    for (name, groups, resources) in WORKLOADS {
        let original = hlsl::compile(&[repository(format!("benches/ratios/shaders/{name}.hlsl"))]);
        let manifest = |pass: &str| folder.join(pass).with_extension("jsonl");
        let instrumented = PASSES.map(|pass| {
            let flags =
                [format!("-passes={pass}"), format!("--manifest={}", manifest(pass).display())];
            convert(&original, &flags.each_ref().map(String::as_str), &folder.join(pass)).remove(0)
        });
        let run = |shader: &Path, groups: &str| {
            let mut command = Command::new(repository("scripts/execute"));
            command.arg(shader).args(["--dispatch", groups, "--buffer=u0:65001=zero:4194304"]);
            command.arg(format!("--read=u0:65001={}", log.display()));
            command.args(resources.iter().map(|it| it.replace("ONES", &ones.to_string_lossy())));
            processor_seconds(&command)
        };
        let time = |shader: &PathBuf| [run(shader, "1"), run(shader, groups)];
        let times: [f64; 2 * (PASSES.len() + 1)] = best_of(runs, || {
            let checked = instrumented.iter().zip(PASSES).flat_map(|(shader, pass)| {
                let times = time(shader);
                // A fault would mean that less is computed.
                dxil_decode()
                    .arg("log")
                    .arg(&log)
                    .arg("--fail")
                    .arg("--manifest")
                    .arg(manifest(pass))
                    .succeeds();
                times
            });
            let all = Vec::from_iter(time(&original[0]).into_iter().chain(checked));
            all.try_into().expect("two times for each shader")
        });
        let net = Vec::from_iter(times.chunks(2).map(|pair| pair[1] - pair[0]));
        let ratios = Vec::from_iter(net[1..].iter().map(|time| format!("{:.2}", time / net[0])));
        println!("| {name} | {:.0} | {} |", net[0] * 1e3, ratios.join(" | "));
    }
    println!(
        "\nProcessor time, less that of one group, which is compiling and copying; then ratios.\n\
         Goal: check-bounds within 1.5, sanitize within 5, profile and track-access within 2."
    );
}
