//! `check-nan<log>` names where a NaN or an infinity starts; with `reaching`, only if it is stored.

use crate::job::Job;
use crate::logged::{Planted, builds};
use crate::scene::{self, POSITION};

const STARTS: &str = "check-nan<log>";
const REACHING: &str = "check-nan<log;reaching>";

#[test]
fn the_start_is_named_through_loops_variables_and_choices() {
    let text = "
        StructuredBuffer<float> numbers : register(t0);
        RWStructuredBuffer<float> results : register(u0);
        [numthreads(8, 1, 1)]
        void main(uint t : SV_GroupIndex) {
          float x = numbers[PICK(t, 0)];  // load
          float root = sqrt(x);  // root
          float kept[4] = { 0, 0, 0, 0 };
          kept[t & 3] = 3 / root;  // ratio
          float sum = 0;
          [loop] for (uint i = 0; i < 4; ++i)
            sum += abs(kept[i]);
          results[t] = t == 7 ? 0 : sum + 1;  // store
        }";
    let job = Job::new().buffer("t0", &[4.0, -1.0, 0.0, -2.0, f32::NAN, 1.0, 1.0, -1.0]);
    let (job, builds) = (&job.zeroed("u0", 32), &builds("cs"));
    Planted { passes: STARTS, builds, text, job, others: &[] }.assert_finds(&[
        ("load", "nan", 1, "NaN starts at this `"),
        ("root", "nan", 3, "NaN starts at this `Sqrt`"),
        ("ratio", "nan", 1, "inf starts at this `fdiv` at [2,0,0]"),
    ]);
    Planted { passes: REACHING, builds, text, job, others: &[] }.assert_finds(&[
        ("load", "nan", 1, "and NaN is stored at "),
        ("root", "nan", 2, "starts at this `Sqrt`"),
        ("ratio", "nan", 1, "starts at this `fdiv`, and inf is stored at "),
    ]);
}

#[test]
fn a_guarded_division_reaches_no_output() {
    let text = "
        RWStructuredBuffer<float> o : register(u0);
        StructuredBuffer<float> v : register(t0);
        cbuffer C : register(b0) { float k; }
        [numthreads(4, 1, 1)] void main(uint t : SV_DispatchThreadID) {
          float x = v[t], r = 0;
          if (x != 0) r = 1 / x;
          o[t * 2] = r;
          o[t * 2 + 1] = pow(saturate(x), k);
          if (t == 0) o[8] = log2(PICK(x, k));  // unguarded
        }";
    let job = &Job::new().zeroed("t0", 16).zeroed("u0", 36).buffer("b0", &[2f32; 4]);
    Planted { passes: REACHING, builds: &builds("cs")[..2], text, job, others: &[] }
        .assert_finds(&[("unguarded", "nan", 1, "starts at this `Log`, and -inf is stored")]);
}

#[test]
fn a_pixel_shader_blames_its_own_code_and_not_that_of_other_passes() {
    let text = "
        StructuredBuffer<float> numbers : register(t0);
        float4 main(float4 position : SV_Position) : SV_Target {
          float glow = log2(PICK(position.x - 21, position.x));  // planted
          return float4(glow * numbers[0], 0, 0, 1);
        }";
    let faulty = scene::per_pixel(|x, y| if x < 21 { scene::overdraw(x, y) } else { 0 });
    let job = &scene::draw(scene::target("")).buffer("t0", &[1f32]);
    let others = &[&scene::vertex_shader(&[POSITION])];
    for passes in [format!("check-bounds,{STARTS}"), REACHING.into()] {
        Planted { passes: &passes, builds: &builds("ps")[1..2], text, job, others }
            .assert_finds(&[("planted", "nan", faulty.iter().sum::<u32>().into(), "this `Log`")]);
    }
}
