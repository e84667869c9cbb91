//! Mesh shaders behind an amplification shader: the payload arrives, and so do the added words.

use serde_json::{Value, json};

use super::cases::corner;
use super::model::{Group, assert_matches, grid};
use super::{DEFAULT_UAV_SIZE, Draw, case, decode};
use crate::job::{BUFFER, Job};
use crate::shader::Shader;

const THREADS: u32 = 32;

/// Which of the spheres that `payload_as` tests are in front: three, none and two of each 32.
const VISIBLE: [&[u32]; 3] = [&[1, 2, 6], &[], &[64, 67]];

fn sphere(number: u32) -> [f32; 4] {
    let is_visible = VISIBLE.concat().contains(&number);
    [number as f32 / 128.0, -0.5, if is_visible { 0.5 } else { -1.0 }, 0.25]
}

fn corner_of([x, y, z, radius]: [f32; 4], vertex: u32) -> Value {
    let [right, up] = corner(vertex);
    json!({ "SV_Position": [x + radius * right, y + radius * up, z, 1.0] })
}

/// Draws `mesh` behind `payload_as`. `vertex` is given the group's number, its sphere and a corner.
fn assert_culled_draw(mesh: &str, vertex: impl Fn(u32, u32, u32) -> Value) {
    let dispatch = [3, 2, 1];
    let mut groups = Vec::new();
    for amplification in grid(dispatch) {
        for (group, &sphere) in (0..).zip(VISIBLE[amplification[0] as usize]) {
            let triangle = Group::triangle([group, 0, 0], |t| vertex(group, sphere, t));
            groups.push(Group { amplification, ..triangle });
        }
    }
    let job = Job::new().buffer("t0", &Vec::from_iter((0..3 * THREADS).map(sphere)));
    let draw = Draw::new(case(mesh), job, dispatch);
    draw.amplified(case("payload_as"), THREADS, [THREADS, 1, 1]).assert_captures(&groups);
}

#[test]
fn a_group_shared_payload_arrives_unchanged() {
    assert_culled_draw("payload_ms", |_, number, vertex| corner_of(sphere(number), vertex));
}

#[test]
fn an_unread_payload_still_carries_the_ids() {
    assert_culled_draw("payload_unread_ms", |group, _, vertex| {
        corner_of([group as f32 * 0.05, 0.0, 0.0, 0.04], vertex)
    });
}

#[test]
fn stages_that_declare_the_payload_differently_agree() {
    const MASK: u64 = 0x8001_0420_4000_0213;
    let (dispatch, launched) = ([2, 1, 2], [8, 4, 2]);
    let mut groups = Vec::new();
    for amplification in grid(dispatch) {
        for id @ [x, y, z] in grid(launched) {
            let bit = x + 8 * y + 32 * z;
            let left = (64 * amplification[0] + bit) as f32 * 0.01;
            let group = match MASK >> bit & 1 {
                0 => Group { id, ..Group::default() },
                _ => Group::triangle(id, |t| corner_of([left, 0.0, 0.0, 1.0], t)),
            };
            groups.push(Group { amplification, ..group });
        }
    }
    let draw = Draw::new(case("payload_padded_ms"), Job::new().buffer("b0", &[MASK]), dispatch);
    draw.amplified(case("payload_padded_as"), 1, launched).assert_captures(&groups);
}

#[test]
fn a_full_payload_is_captured_without_expansion() {
    let amplification = Shader::from_hlsl(
        "-T as_6_5",
        "struct Payload { float4 centres[1024]; };
         groupshared Payload payload;
         [numthreads(2, 1, 1)]
         void main(uint t : SV_GroupIndex) {
           payload.centres[t] = float4(t * 0.5, 0, 0.5, 0.25);
           DispatchMesh(2, 1, 1, payload);
         }",
    );
    let triangle = |id @ [x, ..]: [u32; 3]| {
        Group::triangle(id, |t| corner_of([x as f32 / 2.0, 0.0, 0.5, 0.25], t)).as_all()
    };
    let mesh = case("payload_limit_ms").through("mesh-output");
    let job = Job::new().zeroed(BUFFER, DEFAULT_UAV_SIZE);
    for results in job.run_plain_and_optimised(&[&amplification, &mesh]) {
        let (capture, _) = decode(results.bytes(BUFFER), &mesh);
        assert_matches(&capture["groups"], &grid([2, 1, 1]).map(triangle).collect(), "groups");
    }
}

/// Requires that each mesh group gets `sent(amplification group, mesh group)` in `visible`.
fn assert_sent(amplification: &str, threads: u32, members: &str, sent: impl Fn(u32, u32) -> u32) {
    let text = format!(
        r#"struct Payload {{ {members} }};
           struct Vertex {{ float4 position : SV_Position; }};
           [outputtopology("triangle")] [numthreads(3, 1, 1)]
           void main(uint t : SV_GroupIndex, uint group : SV_GroupID, in payload Payload received,
                     out vertices Vertex corners[3], out indices uint3 triangles[1]) {{
             SetMeshOutputCounts(3, 1);
             corners[t].position = float4(t == 1, t == 2, received.visible[group] / 8.0, 1);
             triangles[0] = uint3(0, 1, 2);
           }}"#
    );
    let mesh = Shader::from_hlsl("-T ms_6_6 -enable-16bit-types", &text);
    let (dispatch, launched) = ([2, 1, 1], [threads, 1, 1]);
    let mut groups = Vec::new();
    for amplification in grid(dispatch) {
        for id in grid(launched) {
            let depth = sent(amplification[0], id[0]) as f32 / 8.0;
            let triangle = Group::triangle(id, |t| corner_of([0.0, 0.0, depth, 1.0], t));
            groups.push(Group { amplification, ..triangle });
        }
    }
    let draw = Draw::new(mesh, Job::new(), dispatch);
    draw.amplified(case(amplification), threads, launched).assert_captures(&groups);
}

#[test]
fn a_payload_grows_into_the_last_of_group_shared_memory() {
    assert_sent("payload_just_fits_as", 3, "uint16_t visible[3];", |_, group| 2 - group);
}
