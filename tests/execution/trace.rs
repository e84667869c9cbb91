//! `trace` gives one invocation's values in their order.

use serde_json::{Value, json};

use crate::job::Job;
use crate::observed::{Observed, Program};
use crate::scene::{self, POSITION};
use crate::support::assert_mentions;

/// The values that variables took on the lines whose comments name them, as `[variable, value]`.
pub fn assignments(observed: &Observed) -> Value {
    let steps = observed.list("trace").iter().filter_map(|step| {
        let comment = observed.comment(&step["location"])?;
        (step["variable"] == comment && step["operation"] != "phi")
            .then(|| json!([comment, step["value"]]))
    });
    steps.collect()
}

#[test]
fn a_thread_shows_its_variables_through_loops_and_calls() {
    let text = "
        RWStructuredBuffer<float> results : register(u0);
        struct Light { float power; float2 place; };
        [noinline] int negate(int n) {
          int negated = -n;  // negated
          return negated;
        }
        [numthreads(4, 2, 1)]
        void main(uint2 t : SV_DispatchThreadID) {
          uint hash = (t.x + 4 * t.y) * 0x20000001;  // hash
          if (t.x == 0)
            return;
          Light light = { 0, t };
          [loop] for (uint i = 0; i < t.x; ++i)
            light.place.y = light.place.y * 1.5 + 0.25;  // light.place.y
          double wide = double(light.place.y) * 1e100l;  // wide
          int64_t far = int64_t(negate(t.x)) << 40;  // far
          half narrow = half(t.x) * 0.5h;  // narrow
          results[4 * t.y + t.x] = light.place.y + narrow + (wide > far) + hash % 8;  // stored
        }";
    let builds = ["-T cs_6_2 -enable-16bit-types -Od", "-T cs_6_6 -enable-16bit-types"];
    let program = Program { text, builds: &builds, job: &Job::new().zeroed("u0", 32), others: &[] };
    let pipelines =
        ["trace<SIZE;thread=2,1,0>", "sanitize<SIZE>,profile,trace<thread=2:1>,optimize"];
    for observed in program.observe(&pipelines) {
        let expected = json!([
            ["hash", 6 * 0x2000_0001_u32],
            ["light.place.y", 1.75],
            ["light.place.y", 2.875],
            ["wide", 2.875 * 1e100],
            ["negated", -2],
            ["far", -2_i64 << 40],
            ["narrow", 1.0],
        ]);
        assert_eq!(assignments(&observed), expected, "{}\n{}", observed.build, observed.terminal);
        let last = observed.list("trace").last().unwrap();
        assert_eq!(
            (&last["operation"], &last["value"]),
            (&json!("RawBufferStore"), &json!(10.875))
        );
        assert!(observed.list("trace").iter().all(|step| step["invocation"] == json!([2, 1, 0])));
        assert_mentions(
            &observed.terminal,
            &["trace of (2, 1, 0)", "int negated = -n;", "negated = -2\n"],
        );
    }
}

#[test]
fn a_pixel_has_a_run_for_each_triangle_and_each_ends_at_its_discard() {
    let text = "
        float4 main(float4 position : SV_Position) : SV_Target {
          float depth = position.z * 8;  // depth
          clip(depth - 3);
          float slope = ddx_fine(position.x * position.x);  // slope
          return slope;
        }";
    let (job, vertex) = (&scene::draw(scene::target("")), scene::vertex_shader(&[POSITION]));
    let program = Program { text, builds: &["-T ps_6_0 -Od"], job, others: &[&vertex] };
    let observed = program.observe(&["trace<SIZE;pixel=30,12>"]).remove(0);
    let expected = Vec::from_iter(scene::over(30, 12).flat_map(|(_, triangle)| {
        let slope =
            (triangle.depth * 8.0 >= 3.0).then(|| json!(["slope", 31.5 * 31.5 - 30.5 * 30.5]));
        [json!(["depth", triangle.depth * 8.0])].into_iter().chain(slope)
    }));
    assert!(scene::over(30, 12).any(|(_, triangle)| triangle.depth * 8.0 < 3.0));
    assert_eq!(assignments(&observed), Value::from(expected));
    assert_eq!(observed.list("trace").last().unwrap()["run"], scene::overdraw(30, 12));
}

#[test]
fn a_vertex_is_chosen_by_its_id_and_instance() {
    let text = "
        float4 main(uint id : SV_VertexID, uint instance : SV_InstanceID) : SV_Position {
          uint number = 10 * instance + id;  // number
          return number;
        }";
    let job = &Job::new().with("draw", 6).with("instances", 3);
    let program = Program { text, builds: &["-T vs_6_0"], job, others: &[] };
    let all = program.observe(&[
        "trace<SIZE;vertex=4>",
        "trace<SIZE;vertex=5,2>",
        "trace<SIZE;pixel=4,0>",
    ]);
    let found = Value::from_iter(all.iter().map(assignments));
    assert_eq!(found, json!([[["number", 4]], [["number", 25]], []]));
}
