//! Keeping only some groups.

use serde_json::{Value, json};

use super::{DEFAULT_UAV_SIZE, Draw, case, decode};
use crate::job::{BUFFER, Job};
use crate::shader::Shader;

fn groups(buffer: &[u8], mesh: &Shader) -> Vec<Value> {
    decode(buffer, mesh).0["groups"].as_array().unwrap().clone()
}

#[test]
fn a_range_keeps_its_groups_whole_and_no_other() {
    let draw = Draw::new(case("quad"), Job::new(), [4, 3, 2]);
    let [all, _] = draw.capture("mesh-output", DEFAULT_UAV_SIZE);
    let mut expected = groups(all.bytes(BUFFER), &draw.mesh);
    expected.retain(|it| [json!([1, 2, 1]), json!([2, 2, 1])].contains(&it["group"]));
    assert_eq!(expected.len(), 2);
    for some in draw.capture("mesh-output<groups=1-2;groups-y=2-;groups-z=1>", DEFAULT_UAV_SIZE) {
        assert_eq!(groups(some.bytes(BUFFER), &draw.mesh), expected);
    }
}

#[test]
fn a_range_keeps_what_its_amplification_groups_launched() {
    let stages = [case("payload_as"), case("payload_ms")];
    let stages = Shader::state_through(&stages, "mesh-output<amplification-groups=1;groups=30->");
    let job = Job::new().buffer("t0", &[[0f32, 0.0, 0.5, 0.25]; 96]).with("dispatch", 3);
    let results = job.zeroed(BUFFER, DEFAULT_UAV_SIZE).run_once(&[&stages[0], &stages[1]]);
    let ids = groups(results.bytes(BUFFER), &stages[1]);
    let ids = Vec::from_iter(ids.iter().map(|it| json!([it["amplification"], it["group"]])));
    assert_eq!(ids, [30, 31].map(|group| json!([[1, 0, 0], [group, 0, 0]])));
}
