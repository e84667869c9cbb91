//! `dxil-decode mesh`: what the records mean.

use serde_json::json;

use crate::support::Run;
use crate::{Bench, bytes};

pub const SHADER: &str = "--shader shader.dxil";
pub const QUAD: &str = "mesh-output/quad.hlsl";

/// The buffer after a shader has asked for these records, with room for `capacity` bytes of them.
pub fn buffer(records: &[Vec<u32>], capacity: usize) -> Vec<u32> {
    let mut words = vec![0; (capacity + 64 * 1024) / 4];
    let mut asked = 0;
    for record in records {
        let start = if 4 * (asked + record.len()) <= capacity { asked } else { capacity / 4 };
        words[start..][..record.len()].copy_from_slice(record);
        asked += record.len();
    }
    words[(capacity + 32 * 1024) / 4] = 4 * asked as u32;
    words
}

pub fn bench(test: &str, source: &str, records: &[Vec<u32>]) -> Bench {
    Bench::new("mesh", test, &bytes(&buffer(records, 4096))).with_shader(source)
}

pub fn pix_position(group: u32, vertex: u32, position: [f32; 4]) -> Vec<Vec<u32>> {
    (0..)
        .zip(position)
        .map(|(column, value)| vec![3, 0, group, 0, 0, column, value.to_bits(), vertex])
        .collect()
}

/// 17 records, 540 bytes: four corners at `x` and the first of their triangles.
pub fn pix_quad(group: u32, x: f32) -> Vec<Vec<u32>> {
    let corners =
        [[x, 0., 0., 1.], [x + 1., 0., 0., 1.], [x, 1., 0., 1.], [2. * x + 2., 2., 1., 2.]];
    let mut records: Vec<_> = (0..)
        .zip(corners)
        .flat_map(|(vertex, corner)| pix_position(group, vertex, corner))
        .collect();
    records.push(vec![1, 0, group, 0, 2, 1, 3]);
    records
}

/// An `all` record of view 1, amplification group (70000, 2, 3) and mesh group (4, 5, 6).
pub fn all(kind: u32, body: [u32; 4]) -> Vec<u32> {
    [&[0x4d53_0100 | kind, 1, 70000, 2 | 3 << 16, 4, 5 | 6 << 16][..], &body].concat()
}

/// For `primitive_outputs.hlsl`: three vertices and two triangles, of which the second is culled.
pub fn culling_records() -> Vec<Vec<u32>> {
    let mut records = vec![all(6, [3, 2, 0, 0]), all(1, [0, 0, 1, 2]), all(1, [1, 2, 1, 0])];
    for (vertex, position) in (0..).zip([[0f32, 0., 0., 1.], [1., 0., 0., 1.], [0., 1., 0., 1.]]) {
        records.extend(
            (0..)
                .zip(position)
                .map(|(column, value)| all(3, [vertex, column << 16, 0, value.to_bits()])),
        );
    }
    records.extend([all(0x12, [0, 0, 0, 100]), all(0x12, [0, 2, 0, 0]), all(0x12, [1, 2, 0, 1])]);
    records
}

fn decoded(test: &str, source: &str, records: &[Vec<u32>]) -> serde_json::Value {
    let bench = bench(test, source, records);
    bench.decode(SHADER).args(["-o", "out.JSON"]).succeeds();
    bench.json("out.JSON")
}

#[test]
fn pix_records_gather_by_group_under_their_semantics() {
    let uv = vec![3, 0, 7, 1, 0, 1, 0.1f32.to_bits(), 1];
    let document = decoded("pix", QUAD, &[pix_quad(7, 5.), vec![uv], pix_quad(2, 0.)].concat());
    assert_eq!(document["topology"], "triangle");
    assert_eq!(
        document["vertex_outputs"][1],
        json!({ "name": "TEXCOORD0", "semantic": "TEXCOORD", "semantic_index": 0, "type": "float", "components": 2 })
    );
    let [first, second] = [&document["groups"][0], &document["groups"][1]];
    assert_eq!(
        [&first["group"], &second["group"], &second["counts"]],
        [&json!(2), &json!(7), &json!(null)]
    );
    assert_eq!(
        second["vertices"][1],
        json!({ "index": 1, "outputs": { "SV_Position": [6., 0., 0., 1.], "TEXCOORD0": [null, 0.1] } })
    );
    assert_eq!(second["primitives"], json!([{ "index": 0, "indices": [2, 1, 3], "outputs": {} }]));
}

#[test]
fn all_records_give_the_view_the_counts_and_the_culled_primitives() {
    let bench = bench("all", "mesh-output/primitive_outputs.hlsl", &culling_records());
    let finished = bench.decode(SHADER).args(["-o", "out.json"]).succeeds();
    let expected = "records: all\ngroups: 1\nvertices: 3\nprimitives: 2\nculled primitives: 1\n\
                    bytes captured: 720\nbytes lost to overflow: 0\nuav-size needed: 66256\n";
    assert_eq!((finished.stdout.as_str(), finished.stderr.as_str()), (expected, ""));

    let group = &bench.json("out.json")["groups"][0];
    assert_eq!(
        json!([group["view"], group["amplification"], group["group"]]),
        json!([1, [70000, 2, 3], [4, 5, 6]])
    );
    assert_eq!(group["counts"], json!({ "vertices": 3, "primitives": 2 }));
    assert_eq!(
        group["primitives"][0]["outputs"],
        json!({ "MATERIAL0": 100, "SV_RenderTargetArrayIndex": null, "SV_CullPrimitive": false })
    );
}

#[test]
fn a_line_has_two_indices() {
    let document = decoded("lines", "mesh-output/lines.hlsl", &[vec![1, 0, 0, 4, 4, 5, 0]]);
    assert_eq!(document["topology"], "line");
    assert_eq!(document["groups"][0]["primitives"][0]["indices"], json!([4, 5]));
}

#[test]
fn the_signature_decides_the_sign_of_an_integer() {
    let value = |tag, element, column, bits| vec![tag, 0, 0, element, 0, column, bits, 0];
    let records = [
        value(5, 1, 0, 0x3800),
        value(5, 1, 1, 0xbe00),
        value(4, 2, 0, 0xfffd),
        value(4, 3, 0, 40000),
        value(2, 4, 0, !1),
    ];
    let outputs = &decoded("sixteen", "mesh-output/sixteen_bit.hlsl", &records)["groups"][0]["vertices"]
        [0]["outputs"];
    let found = ["COLOR0", "OFFSET0", "BONE0", "LAYER0"].map(|name| &outputs[name]);
    assert_eq!(json!(found), json!([[0.5, -1.5], -3, 40000, -2]));

    let records = [value(3, 1, 0, 0.5f32.to_bits()), value(4, 2, 0, 0xffff)];
    let outputs = &decoded("minimum", "mesh-output/min_precision.hlsl", &records)["groups"][0]["vertices"]
        [0]["outputs"];
    assert_eq!(json!([outputs["COLOR0"], outputs["OFFSET0"]]), json!([0.5, -1]));
}

#[test]
fn json_spells_out_what_it_has_no_number_for() {
    let records = pix_position(0, 0, [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 1.]);
    let outputs = &decoded("not_finite", QUAD, &records)["groups"][0]["vertices"][0]["outputs"];
    assert_eq!(outputs["SV_Position"], json!(["NaN", "Infinity", "-Infinity", 1.]));
}

#[test]
fn overflow_keeps_what_fitted_and_names_a_size_that_is_enough() {
    let records = [pix_quad(0, 0.), pix_quad(1, 1.)].concat();
    let run = |capacity| {
        let bench =
            Bench::new("mesh", "overflow", &bytes(&buffer(&records, capacity))).with_shader(QUAD);
        bench.decode(SHADER).succeeds()
    };
    let tight = run(560);
    let expected = "records: pix\ngroups: 1\nvertices: 4\nprimitives: 1\nculled primitives: not recorded\n\
                    bytes captured: 540\nbytes lost to overflow: 540\nuav-size needed: 66616\n";
    assert_eq!(tight.stdout, expected);
    assert!(tight.stderr.contains("uav-size=66616 would have been enough"), "{}", tight.stderr);
    assert!(run(66616 - 65536).stdout.contains("bytes lost to overflow: 0\n"));
    assert!(run(66612 - 65536).stdout.contains("bytes lost to overflow: 28\n"));
}

#[test]
fn zero_padding_changes_nothing() {
    for capacity in [560, 4096] {
        let whole = bytes(&buffer(&[pix_quad(0, 0.), pix_quad(1, 1.)].concat(), capacity));
        let decode = |padding| {
            let padded = [whole.clone(), vec![0; padding]].concat();
            let bench = Bench::new("mesh", "padded", &padded).with_shader(QUAD);
            bench.decode(SHADER).args(["-o", "out.json"]).succeeds();
            bench.json("out.json")
        };
        assert_eq!([decode(4), decode(1 << 16)], [decode(0), decode(0)]);
    }
}

#[test]
fn a_saturated_counter_is_a_lower_bound() {
    let mut words = buffer(&pix_quad(0, 0.), 540);
    words[(540 + 32 * 1024) / 4] = 3 << 30;
    let finished =
        Bench::new("mesh", "saturated", &bytes(&words)).with_shader(QUAD).decode(SHADER).succeeds();
    assert!(
        finished.stdout.contains("bytes lost to overflow: 3221224932 or more"),
        "{}",
        finished.stdout
    );
    assert!(finished.stderr.contains("no uav-size is enough"), "{}", finished.stderr);
}

#[test]
fn groups_that_share_an_id_and_an_empty_buffer_get_a_warning() {
    let warnings =
        |records: &[Vec<u32>]| bench("warnings", QUAD, records).decode(SHADER).succeeds().stderr;
    assert_eq!(warnings(&[pix_quad(0, 0.), pix_quad(0, 0.)].concat()), "");
    assert!(
        warnings(&[pix_quad(0, 0.), pix_quad(0, 1.)].concat())
            .contains("4 records replace an earlier value")
    );
    assert!(warnings(&[]).contains("the buffer holds no record"));
}

#[test]
fn entry_chooses_among_the_mesh_shaders_of_a_library() {
    let bench = bench("library", "mesh-output/library.hlsl", &[vec![1, 0, 0, 0, 0, 1, 2]]);
    bench.assert_fails(
        SHADER,
        "shader.dxil: the library has several mesh shaders; choose with --entry: ",
    );
    bench.assert_fails("--shader shader.dxil --entry absent", "no mesh shader is named `absent`");
    for (entry, indices) in [("faces", json!([0, 1, 2])), ("edges", json!([0, 1]))] {
        bench.decode(SHADER).args(["--entry", entry, "-o", "out.json"]).succeeds();
        assert_eq!(bench.json("out.json")["groups"][0]["primitives"][0]["indices"], indices);
    }
}
