//! `sanitize`: the checks work together in each stage, and the manual's example is true.

use std::fs;
use std::process::Command;

use crate::job::Job;
use crate::logged::{Expected, Planted, extreme_builds};
use crate::scene::{self, POSITION};
use crate::shader::{Folder, Shader};
use crate::support::{Run, dxil_decode, dxil_opt, msdxc, repository};

/// Invocations 0, 1 and 2 each have a fault. The first two must share a wave.
const WORK: &str = "
    StructuredBuffer<uint> tables[2] : register(t1);
    float work(uint t) {
      uint zero = tables[0][0], sum = 0;
      sum += tables[0][zero + (t == 0 ? PICK(2, 1) : 1)];  // element
      uint which = zero + (t == 1);
      sum += tables[PICK(which, NonUniformResourceIndex(which))][1];  // descriptor
      for (uint i = zero; i != (t == 2 ? PICK(7, 8) : 8); i += 2) sum = 3 * sum % 101;  // odd
      return sum + 1 / PICK(t - 2.0, 1);
    }";

const FAULTS: [Expected<'_>; 4] = [
    ("element", "bounds", 1, "element 2 of `tables` (t1, space0), which has 2"),
    ("descriptor", "non-uniform", 1, "descriptor 1 of `tables` (t1, space0)"),
    ("odd", "loop", 1, "more than 100 iterations"),
    ("result", "nan", 1, "inf is stored"),
];

fn assert_finds(stage: &str, main: &str, job: Job, others: &[&Shader], more: &[Expected<'_>]) {
    let job = &job.buffer("t1", &[0u32, 5]).buffer("t2", &[0u32, 7]);
    let (passes, text) = ("sanitize<limit=100>", &[WORK, main].concat());
    Planted { passes, builds: &extreme_builds(stage), text, job, others }
        .assert_finds(&[&FAULTS, more].concat());
}

#[test]
fn in_a_pixel_shader() {
    let main = "
        float4 main(float4 position : SV_Position) : SV_Target {
          float shade = work(uint(position.y) == 3 ? uint(position.x) - 4 : 9);
          return float4(shade, ddx_fine(position.x * position.y), 0, 1);  // result
        }";
    let vertex = scene::vertex_shader(&[POSITION]);
    assert_finds("ps", main, scene::draw(scene::target("")), &[&vertex], &[]);
}

#[test]
fn in_a_vertex_shader() {
    let main = "
        RWStructuredBuffer<float> results : register(u0);
        float4 main(uint vertex : SV_VertexID) : SV_Position {
          results[vertex] = work(vertex);  // result
          return float4(vertex & 1, vertex >> 1, 0, 1);
        }";
    assert_finds("vs", main, Job::new().zeroed("u0", 12), &[], &[]);
}

#[test]
fn in_a_ray_generation_shader() {
    let main = r#"
        RWStructuredBuffer<float> results : register(u0);
        [shader("raygeneration")] void start() {
          results[DispatchRaysIndex().x] = work(DispatchRaysIndex().x);  // result
        }"#;
    assert_finds("lib", main, Job::new().with("dispatch", 4).zeroed("u0", 16), &[], &[]);
}

#[test]
fn in_a_mesh_shader() {
    let main = r#"
        RWStructuredBuffer<float> results : register(u0);
        struct Vertex { float4 position : SV_Position; };
        groupshared float heights[4];
        [outputtopology("triangle")] [numthreads(3, 1, 1)]
        void main(uint t : SV_GroupIndex, out vertices Vertex corners[3], out indices uint3 faces[1]) {
          SetMeshOutputCounts(3, 1);
          results[t] = work(t);  // result
          heights[t] = t >> 1;
          GroupMemoryBarrierWithGroupSync();
          float height = heights[t + PICK(1, 0)];  // height
          if (t == 0) heights[PICK(2, 3)] = 1;  // overwrite
          corners[t].position = float4(t & 1, saturate(height), 0, 1);
          if (t == 0) faces[0] = uint3(0, 1, 2);
          if (t < PICK(2, tables[0][1])) GroupMemoryBarrierWithGroupSync();  // wait
        }"#;
    let more = [
        ("height", "uninitialized", 1, "index 3 of the group-shared `heights`"),
        ("overwrite", "race", 1, "races with thread 1"),
        ("wait", "barrier", 2, "only 2 of the group's 3 threads"),
    ];
    assert_finds("ms", main, Job::new().zeroed("u0", 12), &[], &more);
}

#[test]
fn the_manual_shows_what_its_commands_print() {
    let page = include_str!("../../docs/checking.md").replace("\\\n", "");
    let (example, _) = page.split_once("## A whole frame").unwrap();
    let blocks = |kind| example.split("```").filter_map(move |block| block.strip_prefix(kind));
    let folder = Folder::new();
    fs::create_dir(folder.join("examples")).unwrap();
    let source = "examples/histogram.hlsl";
    fs::copy(repository(source), folder.join(source)).unwrap();

    let mut printed = String::new();
    for line in blocks("sh\n").flat_map(str::lines) {
        let words = Vec::from_iter(line.split_whitespace());
        let (mut command, arguments) = match words[..] {
            ["dxc", ref options @ .., "-Fo", output] => {
                (msdxc::command("compile"), [&[output, "--"], options].concat())
            }
            ["dxil-opt", ref rest @ ..] => (dxil_opt(), rest.into()),
            ["dxil-decode", ref rest @ ..] => (dxil_decode(), rest.into()),
            _ => (Command::new(repository(words[0])), words[1..].into()),
        };
        printed = command.args(arguments).current_dir(folder.join("")).succeeds().stdout;
    }
    assert_eq!(Vec::from_iter(blocks("text\n")), [printed]);
}
