//! `dxil-decode mesh`: glTF and OBJ.

use std::collections::HashSet;
use std::process::Command;

use serde_json::{Value, json};

use crate::Bench;
use crate::mesh::{QUAD, SHADER, bench, culling_records, pix_position, pix_quad};
use crate::support::{Run, repository};

/// A file that Khronos's validator accepts.
struct Glb {
    document: Value,
    binary: Vec<u8>,
}

impl Glb {
    fn of(bench: &Bench) -> Self {
        bench.decode(SHADER).args(["-o", "out.GLB"]).succeeds();
        let mut validator = Command::new(repository("tests/tools/validate-gltf"));
        assert_eq!(
            validator.current_dir(&bench.folder).arg("out.GLB").succeeds().stdout,
            "ok out.GLB\n"
        );
        let file = bench.read("out.GLB");
        let json_length = u32::from_le_bytes(file[12..16].try_into().unwrap());
        let (json, rest) = file[20..].split_at(json_length as usize);
        Self {
            document: serde_json::from_slice(json).unwrap(),
            binary: rest.get(8..).unwrap_or_default().into(),
        }
    }

    fn member(&self, list: &str, index: &Value) -> &Value {
        &self.document[list][index.as_u64().unwrap() as usize]
    }

    fn primitive(&self, node: usize) -> &Value {
        &self.member("meshes", &self.document["nodes"][node]["mesh"])["primitives"][0]
    }

    fn words(&self, accessor: &Value) -> Vec<u32> {
        let view = self.member("bufferViews", &self.member("accessors", accessor)["bufferView"]);
        let [offset, length] =
            ["byteOffset", "byteLength"].map(|key| view[key].as_u64().unwrap() as usize);
        self.binary[offset..][..length]
            .as_chunks()
            .0
            .iter()
            .copied()
            .map(u32::from_le_bytes)
            .collect()
    }
}

fn obj(bench: &Bench, arguments: &[&str]) -> String {
    bench.decode(SHADER).args(["-o", "out.obj"]).args(arguments).succeeds();
    bench.text("out.obj")
}

#[test]
fn each_group_is_a_node_with_its_own_colour() {
    let records: Vec<_> = (0..6).flat_map(|group| pix_quad(group, group as f32)).collect();
    let glb = Glb::of(&bench("nodes", QUAD, &records));
    assert_eq!(glb.document["scenes"][0]["nodes"], json!([0, 1, 2, 3, 4, 5]));
    assert_eq!(glb.document["nodes"][5]["name"], "as0_group5");
    let positions = [5., 0., 0., 6., 0., 0., 5., 1., 0., 6., 1., 0.5];
    assert_eq!(glb.words(&glb.primitive(5)["attributes"]["POSITION"]), positions.map(f32::to_bits));
    assert_eq!(glb.words(&glb.primitive(5)["indices"]), [2, 1, 3]);
    let material = |node| glb.member("materials", &glb.primitive(node)["material"]).to_string();
    assert_eq!((0..6).map(material).collect::<HashSet<_>>().len(), 6);
}

#[test]
fn obj_numbers_the_vertices_of_all_groups() {
    let expected = "o as0_group0\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0.5\nf 3 2 4\n\
                    o as0_group1\nv 2 0 0\nv 3 0 0\nv 2 1 0\nv 3 1 0.5\nf 7 6 8\n";
    assert_eq!(
        obj(&bench("obj", QUAD, &[pix_quad(0, 0.), pix_quad(1, 2.)].concat()), &[]),
        expected
    );
}

#[test]
fn lines_stay_lines() {
    let bench = bench("line_files", "mesh-output/lines.hlsl", &pix_quad(0, 0.));
    let glb = Glb::of(&bench);
    assert_eq!(
        (&glb.primitive(0)["mode"], glb.words(&glb.primitive(0)["indices"])),
        (&json!(1), vec![2, 1])
    );
    assert!(obj(&bench, &[]).ends_with("\nl 3 2\n"));
}

#[test]
fn what_has_no_place_is_left_out_and_counted() {
    let records = [
        pix_quad(0, 0.),
        pix_position(0, 0, [f32::NAN, 0., 0., 1.]),
        pix_quad(1, 0.),
        pix_position(1, 3, [1., 1., 1., 0.]),
        pix_position(2, 0, [f32::MAX, 0., 0., 0.5]),
        pix_position(2, 1, [0., 0., 0., -1.]),
    ];
    let bench = bench("unplaced", QUAD, &records.concat());
    let glb = Glb::of(&bench);
    assert_eq!(glb.words(&glb.primitive(0)["indices"]), [1, 0, 2]);
    assert_eq!(
        json!([glb.primitive(1)["mode"], glb.document["nodes"][2]["mesh"]]),
        json!([0, null])
    );
    let stderr = bench.decode(SHADER).args(["-o", "out.obj"]).succeeds().stderr;
    assert!(
        stderr.contains("4 vertices are not drawn")
            && stderr.contains("1 primitives are not drawn"),
        "{stderr}"
    );
}

#[test]
fn an_empty_capture_is_an_empty_scene() {
    assert_eq!(
        Glb::of(&bench("empty", QUAD, &[])).document["scenes"],
        json!([{ "name": "capture" }])
    );
}

#[test]
fn culled_primitives_are_drawn_only_on_request() {
    let bench = bench("culled", "mesh-output/primitive_outputs.hlsl", &culling_records());
    assert_eq!(Glb::of(&bench).document["nodes"][0]["name"], "view1_as70000.2.3_group4.5.6");
    assert!(obj(&bench, &[]).ends_with("v 0 1 0\nf 1 2 3\n"));
    assert!(obj(&bench, &["--keep-culled"]).ends_with("f 1 2 3\nf 3 2 1\n"));
}

#[test]
fn another_output_can_place_the_vertices() {
    let uv = |column, value: f32| vec![3, 0, 0, 1, 0, column, value.to_bits(), 0];
    let bench = bench("position", QUAD, &[uv(0, 0.25), uv(1, 0.75)]);
    assert_eq!(obj(&bench, &["--position", "texcoord"]), "o as0_group0\nv 0.25 0.75 0\n");
    let message = "the shader has no vertex output WORLD; it has SV_Position, TEXCOORD0";
    bench.assert_fails("--shader shader.dxil --position WORLD", message);
}
