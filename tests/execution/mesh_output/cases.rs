//! Mesh shaders with no amplification shader.

use serde_json::json;

use super::model::{Group, assert_matches, grid};
use super::{DEFAULT_UAV_SIZE, Draw, case, decode};
use crate::job::{BUFFER, Job};
use crate::scene;

/// `float2(t == 1, t == 2)`, which most of the sources use for a triangle's corners.
pub fn corner(vertex: u32) -> [f32; 2] {
    [f32::from(vertex == 1), f32::from(vertex == 2)]
}

fn quad_vertex([x, y, z]: [u32; 3], vertex: u32) -> ([f32; 4], [f32; 2]) {
    let (u, v) = ((vertex % 2) as f32, (vertex / 2) as f32);
    ([(x as f32 + u) / 4.0 - 1.0, (y as f32 + v) / 4.0 - 1.0, z as f32 / 8.0, 1.0], [u, v])
}

#[test]
fn groups_stay_distinct_in_three_dimensions() {
    let quad = |id| {
        let vertices = (0..4).map(|vertex| quad_vertex(id, vertex));
        Group {
            id,
            vertices: vertices
                .map(|(at, uv)| json!({ "SV_Position": at, "TEXCOORD0": uv }))
                .collect(),
            indices: vec![vec![0, 1, 2], vec![2, 1, 3]],
            ..Group::default()
        }
    };
    let groups = Vec::from_iter(grid([3, 2, 2]).map(quad));
    Draw::new(case("quad"), Job::new(), [3, 2, 2]).assert_captures(&groups);
}

/// The pass and the decoder share their layout, so only the raw words show that it is DXC's.
#[test]
fn pix_records_have_dxcs_words() {
    let mut expected = Vec::new();
    for (group, id) in (0..).zip(grid([2, 1, 1])) {
        expected.extend([vec![1, 0, group, 0, 0, 1, 2], vec![1, 0, group, 1, 2, 1, 3]]);
        for vertex in 0..4 {
            let (position, uv) = quad_vertex(id, vertex);
            for (element, values) in (0..).zip([&position[..], &uv]) {
                for (column, value) in (0..).zip(values) {
                    expected.push(vec![3, 0, group, element, 0, column, value.to_bits(), vertex]);
                }
            }
        }
    }
    expected.sort();

    let draw = Draw::new(case("quad"), Job::new(), [2, 1, 1]);
    for results in draw.capture("mesh-output<records=pix>", DEFAULT_UAV_SIZE) {
        let words: Vec<u32> = results.read(BUFFER);
        let counter = words[(DEFAULT_UAV_SIZE - 32 * 1024) / 4];
        let (mut rest, mut records) = (&words[..counter as usize / 4], Vec::new());
        while let Some(&tag) = rest.first() {
            records.push(rest.split_off(..if tag == 1 { 7 } else { 8 }).unwrap());
        }
        records.sort();
        assert_eq!(records, expected);
    }
}

#[test]
fn lines_have_two_indices() {
    let point =
        |t: f32| json!({ "SV_Position": [-0.5 + t * t / 256.0, -0.25 + t * 0.05, 0.5, 1.0] });
    let strand = Group {
        vertices: (0..16u8).map(f32::from).map(point).collect(),
        indices: (0..15).map(|t| vec![t, t + 1]).collect(),
        ..Group::default()
    };
    let job = Job::new().buffer("b0", &[-0.5f32, -0.25, 0.5, 1.0 / 256.0]);
    Draw::new(case("lines"), job, [1, 1, 1]).assert_captures(&[strand]);
}

/// Eight full meshlets, which is over 64 KiB of records, then an empty and a small one.
pub fn large_meshlets() -> (Draw, Vec<Group>) {
    let counts = [&[(64, 126); 8][..], &[(0, 0), (5, 3)]].concat();
    let (mut meshlets, mut positions, mut triangles) = (Vec::new(), Vec::new(), Vec::new());
    let mut groups = Vec::new();
    for (number, (vertices, primitives)) in (0..).zip(counts) {
        meshlets.push([positions.len() as u32, vertices, triangles.len() as u32, primitives]);
        let mut group = Group { id: [number, 0, 0], ..Group::default() };
        for vertex in 0..vertices {
            let point @ [x, y, z] = [vertex % 8, vertex / 8, number + 1].map(|n| n as f32 / 16.0);
            let normal = point.map(|length| length / (x * x + y * y + z * z).sqrt());
            positions.push(point);
            group.vertices.push(json!({ "SV_Position": [x, y, z, 1.0], "NORMAL0": normal }));
        }
        for primitive in 0..primitives {
            let [a, b, c] = [0, 1, 9 + number].map(|step| (primitive + step) % vertices);
            triangles.push(a | b << 8 | c << 16);
            group.indices.push(vec![a, b, c]);
        }
        groups.push(group);
    }
    let job = Job::new().buffer("t0", &meshlets).buffer("t1", &positions).buffer("t2", &triangles);
    (Draw::new(case("large_meshlets"), job, [groups.len() as u32, 1, 1]), groups)
}

#[test]
fn records_past_64_kib_overwrite_nothing() {
    let (draw, groups) = large_meshlets();
    draw.assert_captures(&groups);
}

#[test]
fn primitives_have_their_own_outputs() {
    let vertex =
        |t: u8| json!({ "SV_Position": [f32::from(t / 2) / 4.0, f32::from(t % 2), 0.5, 1.0] });
    let face = |t: u32| json!({ "MATERIAL0": 100 + t, "SV_RenderTargetArrayIndex": t / 2, "SV_CullPrimitive": t % 2 == 1 });
    let strip = Group {
        vertices: (0..8).map(vertex).collect(),
        indices: (0..6).map(|t| vec![t, t + 1, t + 2]).collect(),
        primitives: (0..6).map(face).collect(),
        ..Group::default()
    };
    Draw::new(case("primitive_outputs"), scene::target(",layers:3"), [1, 1, 1])
        .assert_captures(&[strip]);
}

#[test]
fn sixteen_bit_values_keep_their_signs() {
    let triangle = Group::triangle([0; 3], |t| {
        let [x, y] = corner(t);
        json!({
            "SV_Position": [x, y, 0.0, 1.0],
            "COLOR0": [t as f32 / 2.0, -1.5],
            "OFFSET0": t as i32 - 3,
            "BONE0": 40000 + t,
            "LAYER0": -(t as i32),
        })
    });
    Draw::new(case("sixteen_bit"), Job::new(), [1, 1, 1]).assert_captures(&[triangle]);
}

#[test]
fn minimum_precision_values_decode_as_written() {
    let triangle = Group::triangle([0; 3], |t| {
        let [x, y] = corner(t);
        json!({ "SV_Position": [x, y, 0.0, 1.0], "COLOR0": t as f32 / 2.0, "OFFSET0": -1 - t as i32 })
    });
    Draw::new(case("min_precision"), Job::new(), [1, 1, 1]).assert_captures(&[triangle]);
}

#[test]
fn groups_without_primitives_are_captured() {
    let point = |id @ [x, ..]: [u32; 3]| Group {
        id,
        vertices: vec![json!({ "SV_Position": [x as f32, 0.0, 0.0, 1.0] })],
        ..Group::default()
    };
    let draw = Draw::new(case("no_indices"), Job::new().zeroed("u0", 4), [3, 1, 1]);
    draw.assert_captures(&Vec::from_iter(grid([3, 1, 1]).map(point)));
    assert_eq!(draw.capture("mesh-output", DEFAULT_UAV_SIZE)[0].read::<u32>("u0"), [3]);
}

#[test]
fn views_are_told_apart() {
    let scales = [0.25f32, 0.5];
    let matrices = scales.map(|s| {
        [[s, 0.0, 0.0, 0.0], [0.0, s, 0.0, 0.0], [0.0, 0.0, s, 0.0], [0.0, 0.0, 0.0, 1.0]]
    });
    let mesh = case("stereo_root_signature").through("mesh-output");
    let (mut buffer, mut groups) = (vec![0; DEFAULT_UAV_SIZE], Vec::new());
    for (view, scale) in (0..).zip(scales) {
        let job = Job::new().buffer("b0", &matrices).buffer(BUFFER, &buffer);
        let [_, results] = job.run_plain_and_optimised(&[&mesh.in_view(view)]);
        buffer = results.bytes(BUFFER).into();
        let vertex =
            |t| json!({ "SV_Position": [corner(t)[0] * scale, corner(t)[1] * scale, scale, 1.0] });
        groups.push(Group { view, ..Group::triangle([0; 3], vertex) }.as_all());
    }
    assert_matches(&decode(&buffer, &mesh).0["groups"], &groups.into(), "groups");
}

#[test]
fn a_variable_row_is_recorded_as_that_row() {
    let triangle = Group::triangle([0; 3], |t| {
        let ([x, y], [first, second, third]) =
            (corner(t), [0, 1, 2].map(|row| f32::from(row == t)));
        json!({ "SV_Position": [x, y, 0.0, 1.0], "WEIGHT0": first, "WEIGHT1": second, "WEIGHT2": third })
    });
    Draw::new(case("dynamic_rows"), Job::new(), [1, 1, 1]).assert_captures(&[triangle]);
}
