//! `check-outputs`: a NaN or an infinity is found where it is stored.

use crate::job::Job;
use crate::logged::{Planted, builds};
use crate::scene::{self, POSITION};

const PASS: &str = "check-outputs";

#[test]
fn stores_to_each_kind_of_uav_are_found() {
    let text = "
        StructuredBuffer<float> numbers : register(t0);
        RWStructuredBuffer<float2> pairs : register(u0);
        RWByteAddressBuffer bytes : register(u1);
        RWTexture2D<float> image : register(u2);
        RWStructuredBuffer<double> wide : register(u3);
        [numthreads(8, 1, 1)]
        void main(uint t : SV_DispatchThreadID) {
          float x = numbers[t];
          pairs[t] = float2(x, sqrt(PICK(x, abs(x))));  // structured
          bytes.Store(4 * t, asuint(1 / PICK(x, x + 9)));  // raw
          image[uint2(t, 0)] = -1 / PICK(x - 5, x + 9);  // texture
          double huge = x * PICK(1e30, 1);
          [loop] for (uint i = 0; i < 4 * (t == 7); ++i) huge *= huge;
          wide[t] = huge;  // double
        }";
    let job = Job::new().buffer("t0", &[1f32, -1.0, 2.0, 0.0, -3.0, 5.0, 6.0, 7.0]);
    let job = job.zeroed("u0", 64).zeroed("u1", 32).zeroed("u3", 64);
    let job = job.texture("u2", "8x1,r32f", &[0f32]);
    Planted { passes: PASS, builds: &builds("cs"), text, job: &job, others: &[] }.assert_finds(&[
        ("structured", "nan", 2, "NaN is stored to `pairs` (u0, space0)"),
        ("raw", "nan", 1, "inf is stored to `bytes` (u1, space0) at [3,0,0]"),
        ("texture", "nan", 1, "-inf is stored to `image` (u2, space0) at [5,0,0]"),
        ("double", "nan", 1, "inf is stored to `wide` (u3, space0) at [7,0,0]"),
    ]);
}

#[test]
fn a_pixel_shader_counts_live_pixels_and_reports_before_it_discards() {
    let text = "
        RWStructuredBuffer<float> marks : register(u1);
        float4 main(float4 position : SV_Position) : SV_Target {
          if (all(uint2(position.xy) == uint2(5, 3)))
            marks[0] = 1 / PICK(position.x - 5.5, position.x);  // before the discard
          if (position.y < 5) discard;
          float glow = log2(PICK(position.x - 21, position.x));
          return float4(glow, ddx_fine(position.x * position.y), 0, 1);  // target
        }";
    let live = scene::per_pixel(|x, y| if x < 21 && y >= 5 { scene::overdraw(x, y) } else { 0 });
    let job = scene::draw(scene::target("")).zeroed("u1", 4);
    let others = &[&scene::vertex_shader(&[POSITION])];
    Planted { passes: PASS, builds: &builds("ps"), text, job: &job, others }.assert_finds(&[
        ("before the discard", "nan", 1, "inf is stored to `marks` (u1, space0) at [5,3,0]"),
        ("target", "nan", live.iter().sum::<u32>().into(), "NaN is stored to `SV_Target`"),
    ]);
}

#[test]
fn a_vertex_shader_gains_the_ids_that_name_its_vertex() {
    let text = "
        float4 main(float4 clip : POSITION, float scale : SCALE) : SV_Position {
          return clip / PICK(scale, scale + 1);  // position
        }";
    let job = Job::new().attribute("POSITION", "rgba32f", &[[1f32; 4]; 3]);
    let job = job.attribute("SCALE", "r32f", &[1f32, 2.0, 0.0]);
    Planted { passes: PASS, builds: &builds("vs"), text, job: &job, others: &[] }
        .assert_finds(&[("position", "nan", 1, "inf is stored to `SV_Position` at [2,0,0]")]);
}

#[test]
fn a_mesh_shader_names_its_thread() {
    let text = "
        struct Vertex { float4 position : SV_Position; };
        [outputtopology(\"triangle\")] [numthreads(3, 1, 1)]
        void main(uint t : SV_GroupIndex, uint id : SV_DispatchThreadID,
                  out vertices Vertex corners[3], out indices uint3 triangles[1]) {
          SetMeshOutputCounts(3, 1);
          corners[t].position = float4(t & 1, t >> 1, 0, 1 / PICK(id - 4.0, 1));  // corner
          if (t == 0) triangles[0] = uint3(0, 1, 2);
        }";
    let job = Job::new().with("dispatch", 2);
    Planted { passes: PASS, builds: &builds("ms"), text, job: &job, others: &[] }
        .assert_finds(&[("corner", "nan", 1, "inf is stored to `SV_Position` at [4,0,0]")]);
}
