//! The harness's ray tracing, on shaders that no pass has touched.

use crate::job::Job;
use crate::shader::Shader;

/// Declares `scene` at t0, `results` at u0, and `ray_from(x)`, which runs along z.
pub const PRELUDE: &str = "
    RaytracingAccelerationStructure scene : register(t0);
    RWStructuredBuffer<float> results : register(u0);
    struct Payload { float value; };
    RayDesc ray_from(float x) { RayDesc ray = { float3(x, 0.25, 0), 0, float3(0, 0, 1), 100 }; return ray; }";

/// Eight threads, for [`PRELUDE`]. The rays from 0 to 4 meet triangle 0 at a distance of 4, those
/// from 0 to 1 meet triangle 1 at 2, and those from 5 on meet nothing.
pub fn eight_rays() -> Job {
    let triangle = |right, z| [[-1.0, 0.0, z], [right, 0.0, z], [-1.0, 6.0, z]];
    let job = Job::new().with("dispatch", 8).zeroed("u0", 32);
    job.triangles("t0", &[triangle(5.0, 4.0), triangle(2.0, 2.0)])
}

const LIBRARY: &str = r#"
    [shader("raygeneration")] void start() {
      uint i = DispatchRaysIndex().x;
      Payload p = { 0 };
      TraceRay(scene, 0, 255, 0, 1, i % 2, ray_from(i), p);
      results[i] = p.value;
    }
    [shader("miss")] void even(inout Payload p) { p.value = -WorldRayOrigin().x; }
    [shader("miss")] void odd(inout Payload p) { p.value = 7; CallShader(0, p); }
    [shader("callable")] void square(inout Payload p) { p.value *= p.value; }
    [shader("closesthit")] void shade(inout Payload p, BuiltInTriangleIntersectionAttributes a) {
      p.value = 10 * RayTCurrent() + PrimitiveIndex();
    }
    [shader("anyhit")] void cut_out(inout Payload p, BuiltInTriangleIntersectionAttributes a) {
      if (PrimitiveIndex() == 1 && WorldRayOrigin().x == 1) IgnoreHit();
    }"#;

#[test]
fn rays_run_the_shaders_of_their_table() {
    for arguments in ["-T lib_6_3", "-T lib_6_6 -Od"] {
        let library = Shader::from_hlsl(arguments, &[PRELUDE, LIBRARY].concat());
        let found = eight_rays().run(&[&library]).read::<f32>("u0");
        assert_eq!(found, [21.0, 40.0, 40.0, 40.0, 40.0, 49.0, -6.0, 49.0]);

        let chosen = eight_rays().with("miss", "odd,even").with("hit-group", "shade");
        let found = chosen.run_once(&[&library]).read::<f32>("u0");
        assert_eq!(found, [21.0, 21.0, 40.0, 40.0, 40.0, -5.0, 49.0, -7.0]);
    }
}

#[test]
fn an_intersection_shader_decides_what_a_box_holds() {
    let text = r#"
        struct Inside { float depth; };
        [shader("raygeneration")] void start() {
          Payload p = { -1 };
          TraceRay(scene, 0, 255, 0, 1, 0, ray_from(DispatchRaysIndex().x), p);
          results[DispatchRaysIndex().x] = p.value;
        }
        [shader("intersection")] void slope() {
          Inside inside = { ObjectRayOrigin().x / 4 };
          if (inside.depth > 0.3 && inside.depth < 1.1) ReportHit(5 + inside.depth, 0, inside);
        }
        [shader("closesthit")] void shade(inout Payload p, Inside inside) {
          p.value = RayTCurrent() + 100 * inside.depth;
        }"#;
    let library = Shader::from_hlsl("-T lib_6_3", &[PRELUDE, text].concat());
    let job = eight_rays().boxes("t0", &[[[0.5, 0.0, 5.0], [4.5, 1.0, 7.0]]]);
    assert_eq!(
        job.run(&[&library]).read::<f32>("u0"),
        [-1.0, -1.0, 55.5, 80.75, 106.0, -1.0, -1.0, -1.0]
    );
}

#[test]
fn entry_points_call_a_function_that_was_not_inlined() {
    let text = r#"
        [noinline] float note(uint at, float value) { results[at] = value; return value + 1; }
        [shader("raygeneration")] void start() {
          uint i = DispatchRaysIndex().x;
          Payload p = { note(i, 100) };
          TraceRay(scene, 0, 255, 0, 1, 0, ray_from(i), p);
        }
        [shader("miss")] void sky(inout Payload p) { note(DispatchRaysIndex().x, 2 * p.value); }"#;
    let library = Shader::from_hlsl("-T lib_6_3", &[PRELUDE, text].concat());
    assert!(library.disassembly().contains(r#"float @"\01?note@"#));
    let found = eight_rays().run(&[&library]).read::<f32>("u0");
    assert_eq!(found, [100.0, 100.0, 100.0, 100.0, 100.0, 202.0, 202.0, 202.0]);
}

#[test]
fn a_compute_shader_queries_the_scene() {
    let text = "
        [numthreads(1, 1, 1)] void main(uint i : SV_DispatchThreadID) {
          RayQuery<RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES> query;
          query.TraceRayInline(scene, 0, 255, ray_from(i));
          query.Proceed();
          results[i] = query.CommittedStatus() == COMMITTED_NOTHING ? -1 : query.CommittedRayT();
        }";
    let shader = Shader::from_hlsl("-T cs_6_5", &[PRELUDE, text].concat());
    let found = eight_rays().run(&[&shader]).read::<f32>("u0");
    assert_eq!(found, [2.0, 2.0, 4.0, 4.0, 4.0, -1.0, -1.0, -1.0]);
}
