//! `check-rays`: a wrong ray is found and not traced, and the extremes that are allowed pass.

use crate::logged::{Expected, Planted, extreme_builds};
use crate::ray_tracing::{PRELUDE, eight_rays};
use crate::scene::{self, POSITION};

const PASS: &str = "check-rays";

/// Rays 0 to 3 are wrong.
const RAYS: &str = "
    RayDesc ray_of(uint t) {
      RayDesc ray = ray_from(t);
      if (t == 0) ray.Direction = normalize(float3(0, 0, t + PICK(0, 1)));
      if (t == 1) ray.TMin = PICK(-1, 0);
      if (t == 2) ray.TMin = PICK(101, 100);
      if (t == 3) ray.TMax = asfloat(PICK(0x7fc00000, 0x7f800000));
      if (t == 4) ray.TMin = asfloat(0x80000000);
      return ray;
    }";

const QUERY: &str = "
    float distance_of(uint t) {
      RayQuery<RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES> query;
      query.TraceRayInline(scene, 0, 255, ray_of(t));  // trace
      query.Proceed();
      return query.CommittedStatus() == COMMITTED_NOTHING ? -1 : query.CommittedRayT();
    }";

const FAULTS: [Expected<'_>; 2] = [
    ("trace", "ray", 2, "a ray has a NaN: origin ("),
    ("trace", "ray", 2, "and TMax 100.0, but needs 0 <= TMin <= TMax"),
];

#[test]
fn a_wrong_trace_is_skipped() {
    let library = r#"
        [shader("raygeneration")] void start() {
          Payload p = { 9 };
          TraceRay(scene, 0, 255, 0, 1, 0, ray_of(DispatchRaysIndex().x), p);  // trace
          results[DispatchRaysIndex().x] = p.value;
        }
        [shader("miss")] void sky(inout Payload p) { p.value = -1; }
        [shader("closesthit")] void shade(inout Payload p, BuiltInTriangleIntersectionAttributes a) {
          p.value = RayTCurrent();
        }"#;
    let (text, job) = (&[PRELUDE, RAYS, library].concat(), &eight_rays());
    let planted = Planted { passes: PASS, builds: &extreme_builds("lib"), text, job, others: &[] };
    for results in planted.assert_finds(&FAULTS) {
        assert_eq!(results.read::<f32>("u0"), [9.0, 9.0, 9.0, 9.0, 4.0, -1.0, -1.0, -1.0]);
    }
}

#[test]
fn a_wrong_query_misses_in_each_stage() {
    let vertex = scene::vertex_shader(&[POSITION]);
    let triangle = [[-1.0, 0.0, 4.0], [5.0, 0.0, 4.0], [-1.0, 6.0, 4.0]];
    let picture = scene::draw(scene::target("")).zeroed("u0", 32).triangles("t0", &[triangle]);
    let stages = [
        (
            "cs_6_5 -Od",
            "[numthreads(1, 1, 1)] void main(uint t : SV_GroupID) { RUN; }",
            eight_rays(),
        ),
        (
            "vs_6_6",
            "float4 main(uint t : SV_VertexID) : SV_Position { RUN; return 0; }",
            eight_rays().with("draw", 6),
        ),
        (
            "ms_6_5",
            r#"[outputtopology("line")] [numthreads(1, 1, 1)]
               void main(uint t : SV_GroupID) { RUN; SetMeshOutputCounts(0, 0); }"#,
            eight_rays(),
        ),
        (
            "ps_6_6 -Od",
            "void main(float4 p : SV_Position) { uint t = uint(p.x) - 4; if (uint(p.y) == 3 && t < 6) RUN; }",
            picture,
        ),
    ];
    for (target, main, job) in &stages {
        let text =
            &[PRELUDE, RAYS, QUERY, &main.replace("RUN", "results[t] = distance_of(t)")].concat();
        let others = &Vec::from_iter(target.starts_with("ps").then_some(&vertex));
        let planted =
            Planted { passes: PASS, builds: &[format!("-T {target}")], text, job, others };
        let distances = planted.assert_finds(&FAULTS)[0].read::<f32>("u0");
        assert_eq!(distances[..6], [-1.0, -1.0, -1.0, -1.0, 4.0, -1.0], "{target}");
    }
}
