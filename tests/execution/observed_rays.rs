//! Every observer at once, with `sanitize`, in a library that traces rays and calls functions.

use serde_json::json;

use crate::observed::Program;
use crate::ray_tracing::{PRELUDE, eight_rays};
use crate::trace::assignments;
use crate::track_access::{accesses, untouched};

const LIBRARY: &str = r#"
    #include "dxil_opt.hlsli"
    ByteAddressBuffer weights[3] : register(t1);
    ByteAddressBuffer unused : register(t4);
    [noinline] float weigh(uint which, float value) {
      printf("weigh %g", value);
      float weighed = value * weights[NonUniformResourceIndex(which)].Load(0);  // weighed
      return weighed;
    }
    [shader("raygeneration")] void start() {
      uint i = DispatchRaysIndex().x;
      Payload p = { 0 };
      printf("before");
      TraceRay(scene, 0, 255, 0, 1, 0, ray_from(i), p);
      float total = p.value + 0.5;  // total
      printf("after %.1f", total);
      results[i] = total;
    }
    [shader("miss")] void sky(inout Payload p) {
      p.value = weigh(2, WorldRayOrigin().x);
      [branch] if (p.value < 0)
        p.value = unused.Load(0);  // never
    }
    [shader("closesthit")] void shade(inout Payload p, BuiltInTriangleIntersectionAttributes a) {
      float distance = RayTCurrent() + PrimitiveIndex();  // distance
      p.value = weigh(0, distance);
    }
    [shader("anyhit")] void cut_out(inout Payload p, BuiltInTriangleIntersectionAttributes a) {
      if (PrimitiveIndex() == 1) {
        assert(WorldRayOrigin().x != 1);
        IgnoreHit();
      }
      p.value = RayTCurrent() * 7;  // accepted
    }"#;

#[test]
fn all_observers_follow_rays_into_every_shader_and_function() {
    let job = &(1..=4).fold(eight_rays(), |job, it| job.buffer(&format!("t{it}"), &[10u32 * it]));
    let text = &[PRELUDE, LIBRARY].concat();
    let program = Program { text, builds: &["-T lib_6_3 -Od", "-T lib_6_6"], job, others: &[] };
    for observed in program.observe(&["sanitize<SIZE>,profile,track-access,trace<thread=3>"]) {
        let build = &observed.build;
        assert_eq!(observed.prints_of([3, 0, 0]), ["before", "weigh 4", "after 40.5"], "{build}");
        assert_eq!(observed.prints_of([6, 0, 0]), ["before", "weigh 6", "after 180.5"], "{build}");
        let [finding] = observed.list("findings") else { panic!("{}", observed.terminal) };
        assert_eq!(json!([finding["check"], finding["invocation"]]), json!(["assert", [1, 0, 0]]));

        let counts = ["weighed", "total", "never", "distance", "accepted"]
            .map(|line| &observed.at("lines", line)[0]["count"]);
        assert_eq!(json!(counts), json!([8, 8, 0, 5, 5]), "{build}");

        let expected = ["results[0] w", "scene[0] r", "weights[0] r", "weights[2] r"];
        assert_eq!(accesses(&observed), expected.map(String::from).into(), "{build}");
        assert_eq!(untouched(&observed), ["unused"], "{build}");

        let expected = json!([["distance", 4.0], ["weighed", 40.0], ["total", 40.5]]);
        assert_eq!(assignments(&observed), expected, "{build}");
    }
}
