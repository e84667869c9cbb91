//! Whole pipeline states, through `--pso`.

mod rows;
mod trim_varyings;

use std::fs;
use std::process::Command;

use dxil_opt::capture::mesh::Capture;
use dxil_opt::container::{Container, FourCc};
use dxil_opt::pipeline::describe;

use crate::job::{BUFFER, Job, Results, assert_same};
use crate::scene::{self, PIXELS, POSITION, TEXCOORD, TRIANGLES, Triangle, overdraw, per_pixel};
use crate::shader::Shader;
use crate::support::{Run, assert_mentions, repository};

const COUNT: &str = "pixel-hit<rt-width=64;num-pixels=2048>";
const STATES: [&str; 5] = ["vs ps", "vs hs ds ps", "vs gs ps", "vs hs ds gs ps", "as ms ps"];

/// The named entry points of `stages.hlsli`.
fn stages(names: &str, flags: &str) -> Vec<Shader> {
    let source = |name| (format!("-T {name}_6_5 -E {name} {flags}"), include_str!("stages.hlsli"));
    Shader::from_hlsl_all(&Vec::from_iter(names.split(' ').map(source)))
}

fn draw(job: Job, stages: &[Shader]) -> Results {
    let positions = TRIANGLES.each_ref().map(Triangle::clip_positions);
    let job = scene::draw(job).with("dispatch", TRIANGLES.len()).buffer("t0", &positions);
    job.run_once(&Vec::from_iter(stages))
}

/// Each row of a signature, as `SEMANTIC row.mask`.
fn rows(shader: &Shader, part: FourCc) -> Vec<String> {
    let container = Container::parse(&fs::read(shader.path()).unwrap()).unwrap();
    let rows = container.signature_rows(part).unwrap().into_iter();
    rows.filter_map(|it| Some(format!("{}{} {}.{:x}", it.name, it.index, it.row?, it.mask)))
        .collect()
}

#[test]
fn every_kind_of_state_counts_its_hits_and_paints_as_before() {
    for names in STATES {
        let original = stages(names, "");
        let counted = Shader::state_through(&original, COUNT);
        let results = draw(scene::target("").zeroed(BUFFER, 4 * PIXELS), &counted);
        assert_same(&results.read(BUFFER), &per_pixel(overdraw), names);
        // Mesh groups finish in any order, so only there does the picture have no one answer.
        if !names.contains("ms") {
            assert!(results.picture() == draw(scene::target(""), &original).picture(), "{names}");
        }
    }
}

#[test]
fn mesh_output_instruments_the_amplification_stage_by_itself() {
    let original = stages("as ms ps", "");
    for passes in ["mesh-output", "amplification-id,mesh-output<expand-payload>"] {
        let captured = Shader::state_through(&original, passes);
        let results = draw(scene::target("").zeroed(BUFFER, 1 << 20), &captured);
        let interface = describe::mesh_interface(&fs::read(original[1].path()).unwrap(), None);
        let capture = Capture::decode(results.bytes(BUFFER), interface.unwrap()).unwrap();
        // All the mesh groups have the id 0, so only their launchers tell them apart.
        assert_eq!(capture.summary().groups as usize, TRIANGLES.len(), "{passes}");
    }
}

#[test]
fn the_harness_refuses_stages_that_do_not_link() {
    let vertex = scene::vertex_shader(&[TEXCOORD, "float4 shade : SHADE = 1", POSITION]);
    let pixel =
        |inputs: &str| ("-T ps_6_0", format!("float4 main({inputs}) : SV_Target {{ return 1; }}"));
    let cases = [
        (
            "float2 a : TEXCOORD, float4 p : SV_Position",
            "SV_POSITION0 is read in row 1 but output in row 2",
        ),
        ("float3 a : TEXCOORD", "columns that are not output"),
        ("uint2 a : TEXCOORD", "another type"),
        ("float2 a : FOG", "FOG0 is read but not output"),
    ];
    for (pixel, (_, cause)) in Shader::from_hlsl_all(&cases.map(|it| pixel(it.0))).iter().zip(cases)
    {
        let mut command = Command::new(repository("scripts/execute"));
        assert_mentions(
            &command.args([&vertex, pixel]).exits_with(1).stderr,
            &["do not link", cause],
        );
    }
}
