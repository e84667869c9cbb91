//! The permutations of an uber-shader compute what it does, and are as short as DXC's.

use std::path::PathBuf;

use serde_json::Value;

use crate::job::{Job, assert_close};
use crate::scene::{self, POSITION, TEXCOORD};
use crate::shader::{Folder, Shader};
use crate::support::{Run, files_under, instruction_count, msdxc, uber};

/// Between them they have each switch on and off, and each beside each other.
const SAMPLE: [u32; 10] = [0, 255, 15, 240, 51, 204, 85, 170, 105, 150];

fn numbers(count: usize, step: usize) -> Vec<f32> {
    (0..count).map(|n| (n * step % 29) as f32 / 32.0 + 0.0625).collect()
}

/// Everything but the switches, with a light of each kind.
fn scene() -> Job {
    let mut lights = Vec::from_iter(numbers(132, 7).into_iter().map(f32::to_bits));
    lights[0] = 3;
    for (kind, light) in (0..3).zip(lights[4..].chunks_mut(16)) {
        (light[3], light[12], light[13]) = (9_f32.to_bits(), kind, 1);
    }
    let mut job = scene::draw(scene::target(""));
    job = job.buffer("b1", &numbers(128, 11)).buffer("b2", &numbers(20, 13)).buffer("b3", &lights);
    for (register, step) in (0..8).zip([3, 5, 9, 12, 17, 19, 21, 23]) {
        job = job.texture(&format!("t{register}"), "8x4,rgba32f", &numbers(128, step));
    }
    job
}

#[test]
fn an_uber_shaders_permutations_match_it_and_are_no_longer_than_dxcs() {
    let (ours, theirs) = (Folder::new(), Folder::new());
    let report = uber::specialize(&ours.join("")).arg("--report=-").succeeds().stdout;
    let output = |line| {
        let line: Value = serde_json::from_str(line).unwrap();
        PathBuf::from(line["output"].as_str().unwrap())
    };
    let outputs = Vec::from_iter(report.lines().map(output));
    assert_eq!(outputs.len(), uber::COUNT as usize);
    msdxc::assert_valid(&outputs);

    let vertex = scene::vertex_shader(&[
        POSITION,
        TEXCOORD,
        "float3 world : WORLD = float3(3 * uv, clip.z - 2)",
        "float3 normal : NORMAL = float3(uv - 0.5, 1)",
        "float4 tangent : TANGENT = float4(1, uv, 1)",
        "float4 colour : COLOR = float4(uv, 1, 4 * uv.x)",
    ]);
    let (original, scene, mut pictures) = (Shader::at(uber::original()), scene(), Vec::new());
    for index in SAMPLE {
        let bound = scene.clone().buffer("b0", &uber::switches(index));
        let expected = bound.run_once(&[&vertex, &original]).picture();
        // A switch that was still read would be the wrong way.
        let opposite = scene.clone().buffer("b0", &uber::switches(255 - index));
        let baked = Shader::at(outputs[index as usize].clone());
        let found = opposite.run_once(&[&vertex, &baked]).picture();
        assert_close(&found, &expected, &format!("permutation {index}"));
        assert!(!pictures.contains(&expected), "permutation {index} tests nothing new");
        pictures.push(expected);
    }

    uber::compile(&theirs.join("")).succeeds();
    let [ours, theirs] = [outputs, files_under(&theirs.join(""), "dxil")].map(|files| {
        msdxc::disassemble(&files).iter().map(|it| instruction_count(it)).sum::<usize>()
    });
    println!("{ours} instructions in all, and DXC has {theirs}");
    assert!(ours <= theirs, "{ours} instructions in all, but DXC has {theirs}");
}
