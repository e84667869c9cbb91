//! `check-nan`: `dxil-decode nans` names the line where a NaN or an infinity starts, and no line
//! that only passes one on.

use std::collections::BTreeSet;
use std::fs;

use dxil_opt::capture::nans::Findings;
use dxil_opt::pipeline::describe;
use serde_json::Value;

use crate::job::{BUFFER, Job};
use crate::ray_tracing::{PRELUDE, eight_rays};
use crate::scene::{self, POSITION};
use crate::shader::{Folder, Shader};
use crate::support::{Run, dxil_decode};

const DEBUG_INFO: &str = "-Zi -Qembed_debug";

/// An operation, the comment on its line, and how many NaNs and infinities started there.
type Finding<'a> = (&'a str, &'a str, u32, u32);

/// Runs `text` behind the stages `before`. Requires `expected`, and the original's other results.
#[track_caller]
fn assert_finds(arguments: &str, text: &str, job: &Job, before: &[&Shader], expected: &[Finding]) {
    let original = Shader::from_hlsl(&format!("{arguments} {DEBUG_INFO}"), text);
    let checked = original.through("check-nan");
    let results = job.clone().zeroed(BUFFER, 4096).run(&[before, &[&checked]].concat());
    results.assert_same_as(&job.run(&[before, &[&original]].concat()), "checking");

    for shader in [&original, &checked] {
        let folder = Folder::new();
        let (buffer, output) = (folder.join("nans.bin"), folder.join("nans.json"));
        fs::write(&buffer, results.bytes(BUFFER)).unwrap();
        let mut command = dxil_decode();
        command.arg("nans").arg(buffer).arg("--shader").arg(shader).arg("-o").arg(&output);
        command.succeeds();
        let decoded: Value = serde_json::from_slice(&fs::read(output).unwrap()).unwrap();
        let findings = decoded["findings"].as_array().unwrap().iter();
        // The compiler may reorder lines.
        let found = BTreeSet::from_iter(findings.map(|found| describe(found, text)));
        assert_eq!(found, expected.iter().copied().collect());
    }
}

fn describe<'a>(finding: &'a Value, text: &'a str) -> Finding<'a> {
    let number = |value: &Value| value.as_u64().expect("a number") as u32;
    // Lines count from 1, and the compiler's arguments stand on a line before the text.
    let line = text.lines().nth(number(&finding["location"]["line"]) as usize - 2).unwrap();
    let comment = line.split_once("// ").map_or(line, |(_, comment)| comment);
    let operation = finding["operation"].as_str().unwrap();
    (operation, comment, number(&finding["nans"]), number(&finding["infinities"]))
}

const PLANTED: &str = "
    RWStructuredBuffer<float> values : register(u0);
    [numthreads(8, 1, 1)]
    void main(uint t : SV_GroupIndex) {
      float x = values[t];     // load
      float root = sqrt(x);    // root
      float ratio = 3 / root;  // ratio
      values[t] = ratio + 1;
    }";

#[test]
fn the_planted_line_is_named() {
    let values = [4.0, -1.0, 0.0, -2.0, f32::NAN, f32::INFINITY, -3.0, 0.0];
    let expected = [("BufferLoad", "load", 1, 1), ("Sqrt", "root", 3, 0), ("fdiv", "ratio", 0, 2)];
    for arguments in ["-T cs_6_0", "-T cs_6_0 -Od"] {
        assert_finds(arguments, PLANTED, &Job::new().buffer("u0", &values), &[], &expected);
    }
}

#[test]
fn finite_numbers_are_no_finding() {
    let values = [1.0, 2.0, f32::MAX, f32::MIN_POSITIVE, 5.0, 6.0, 7.0, 8.0];
    assert_finds("-T cs_6_6", PLANTED, &Job::new().buffer("u0", &values), &[], &[]);
}

#[test]
fn each_width_overflows_at_its_own_limit() {
    let text = "
        StructuredBuffer<float> factors : register(t0);
        RWStructuredBuffer<double> results : register(u0);
        [numthreads(4, 1, 1)]
        void main(uint t : SV_GroupIndex) {
          float x = factors[t];
          half narrow = half(x);  // narrowing
          half square = narrow * narrow;  // half
          double wide = x;
          [loop] for (uint i = 0; i < 4; ++i)
            wide *= wide;  // double
          results[2 * t] = float(square);
          results[2 * t + 1] = wide;
        }";
    // The first three fit a double in their 16th power; the last overflows in the last round.
    let job = Job::new().buffer("t0", &[255f32, 300.0, 1e5, 1e30]).zeroed("u0", 64);
    let expected =
        [("fptrunc", "narrowing", 0, 2), ("fmul", "half", 0, 1), ("fmul", "double", 0, 1)];
    assert_finds("-T cs_6_2 -enable-16bit-types", text, &job, &[], &expected);
}

#[test]
fn a_pixel_shader_counts_each_live_pixel() {
    let text = "
        float4 main(float4 position : SV_Position) : SV_Target {
          if (position.y < 5) discard;
          float glow = log2(position.x - 21);  // planted
          return float4(glow > 2, ddx_fine(position.x * position.y), 0, 1);
        }";
    let live = scene::per_pixel(|x, y| if x < 21 && y >= 5 { scene::overdraw(x, y) } else { 0 });
    let expected = [("Log", "planted", live.iter().sum(), 0)];
    let (job, vertex) = (scene::draw(scene::target("")), scene::vertex_shader(&[POSITION]));
    assert_finds("-T ps_6_0", text, &job, &[&vertex], &expected);
}

#[test]
fn each_shader_of_a_library_counts_its_own() {
    let text = r#"
        [shader("raygeneration")] void start() {
          Payload p = { 0 };
          TraceRay(scene, 0, 255, 0, 1, 0, ray_from(DispatchRaysIndex().x), p);
          results[DispatchRaysIndex().x] = p.value;
        }
        [shader("miss")] void sky(inout Payload p) {
          p.value = 1 / (WorldRayOrigin().x - 6);  // sky
        }
        [shader("closesthit")] void shade(inout Payload p, BuiltInTriangleIntersectionAttributes a) {
          p.value = sqrt(3 - RayTCurrent());  // shade
        }"#;
    let expected = [("fdiv", "sky", 0, 1), ("Sqrt", "shade", 3, 0)];
    assert_finds("-T lib_6_3", &[PRELUDE, text].concat(), &eight_rays(), &[], &expected);
}

#[test]
fn other_passes_code_is_left_alone_in_either_order() {
    let text =
        "float4 main(float4 position : SV_Position) : SV_Target { return log2(position.x - 21); }";
    let original = Shader::from_hlsl("-T ps_6_0", text);
    let vertex = scene::vertex_shader(&[POSITION]);
    let faulty = scene::per_pixel(|x, y| if x < 21 { scene::overdraw(x, y) } else { 0 });
    let job = scene::draw(scene::target("")).zeroed(BUFFER, 4096).zeroed("u0:9", 8192);
    let hits = "pixel-hit<rt-width=64;num-pixels=2048;space=9>";
    for checked in [
        original.through(&format!("{hits},check-nan")),
        original.through(&format!("check-nan,{hits}")),
        original.through(hits).through("check-nan"),
    ] {
        let results = job.run_once(&[&vertex, &checked]);
        for shader in [&original, &checked] {
            let sites = describe::nan_sites(&fs::read(shader.path()).unwrap()).unwrap();
            let findings = Findings::decode(results.bytes(BUFFER), &sites).unwrap().findings;
            let found = Vec::from_iter(findings.iter().map(|it| (&*it.site.operation, it.nans)));
            assert_eq!(found, [("Log", faulty.iter().sum())]);
        }
    }
}
