//! `--reflect`, and what `--info` and `--report` take from the module.

use std::fs;

use serde_json::{Value, json};

use crate::support::{self, Run, assert_mentions, hlsl, instruction_count, msdxc};
use crate::{COUNT, Desk};

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn reflected(source: &str) -> Value {
    let printed = support::dxil_opt().arg(hlsl::container(source)).arg("--reflect").succeeds();
    serde_json::from_str(&printed.stdout).unwrap()
}

#[track_caller]
fn assert_fields(found: &Value, expected: Value) {
    for (pointer, value) in expected.as_object().unwrap() {
        assert_eq!(found.pointer(pointer), Some(value), "{pointer} of {found}");
    }
}

#[test]
fn a_compute_shader_gives_its_sizes_and_layouts() {
    let container = hlsl::container("container/layouts.hlsl");
    let listing = msdxc::disassemble(&[container]).remove(0);
    let hash = listing.lines().find_map(|it| it.strip_prefix("; shader hash: ")).unwrap();
    assert_fields(
        &reflected("container/layouts.hlsl"),
        json!({
            "/version": 1, "/stage": "compute", "/shader_model": "6.8", "/hash": hash,
            "/entry_points/0/group_size": [4, 3, 2],
            "/entry_points/0/wave_size": {"min": 16, "max": 64, "preferred": 32},
            "/features": ["native_16_bit_types", "wave_ops"], "/feature_flags": 0x44000,
            "/group_shared_bytes": 96, "/instructions": instruction_count(&listing), "/counters/barrier": 1,
            "/constant_buffers/0/name": "Palette", "/constant_buffers/0/size": 64,
            "/constant_buffers/4/binding": "b1, space2",
            "/constant_buffers/4/variables/0": {
                "name": "late", "type": "float", "offset": 52, "size": 4,
                "component_type": "f32", "component_size": 4,
            },
            "/structured_buffers/0/type": "Particle", "/structured_buffers/0/variables/1/offset": 8,
            "/resources/0/name": "particles", "/exports": [], "/root_signature": null,
        }),
    );
}

#[test]
fn a_mesh_shader_and_a_library_give_payloads_and_exports() {
    let desk = Desk::new();
    desk.write(
        "library.hlsl",
        "// dxc: -T lib_6_5
         struct Ray { float3 colour; }; struct Group { uint first[5]; }; struct Vertex { float4 p : SV_Position; };
         GlobalRootSignature layout = { \"UAV(u1)\" };
         export float shade(float x) { return x * x; }
         [shader(\"closesthit\")] void hit(inout Ray ray, BuiltInTriangleIntersectionAttributes at) { ray.colour = 1; }
         [shader(\"mesh\")] [numthreads(3, 1, 1)] [outputtopology(\"line\")]
         void strands(in payload Group group, out vertices Vertex v[6], out indices uint2 i[3]) {
           SetMeshOutputCounts(6, 3); v[0].p = group.first[4]; i[0] = 1;
         }",
    );
    desk.write("library.dxil", fs::read(&hlsl::compile(&[desk.path("library.hlsl")])[0]).unwrap());
    let found = &lines(&desk.dxil_opt("library.dxil --reflect").succeeds().stdout)[0];
    assert_fields(
        found,
        json!({
            "/stage": "library", "/named_root_signatures": {"layout": "UAV(u1)"},
            "/exports/0": {"name": "shade", "mangled_name": "\u{1}?shade@@YAMM@Z", "stage": "library"},
            "/exports/1/stage": "closest-hit", "/exports/2/name": "strands",
            "/entry_points/0/name": "hit", "/entry_points/0/payload_size": 12, "/entry_points/0/attribute_size": 8,
            "/entry_points/1/group_size": [3, 1, 1], "/entry_points/1/payload_size": 20,
            "/entry_points/1/output_vertices": 6, "/entry_points/1/output_topology": "line",
            "/entry_points/1/outputs/0/name": "SV_Position", "/entry_points/1/outputs/0/columns": 4,
        }),
    );
    let info = desk.dxil_opt("library.dxil --info").succeeds().stdout;
    assert_mentions(
        &info,
        &["Exports:\n  shade\n  hit (closest-hit)\n  strands (mesh, 3 x 1 x 1)\n"],
    );
}

#[test]
fn it_describes_the_result_and_writes_it_only_if_asked() {
    let desk = Desk::new();
    let batch = lines(&desk.dxil_opt(". --reflect").arg(COUNT).succeeds().stdout);
    assert_eq!(desk.files(""), ["pixel.dxil", "vertex.dxil"]);
    assert_fields(&batch[1], json!({"/input": "./vertex.dxil", "/stage": "vertex"}));
    assert_mentions(batch[0]["root_signature"].as_str().unwrap(), &["UAV(u0, space=65000"]);

    let beside = desk.dxil_opt("./pixel.dxil --reflect -o out").arg(COUNT).succeeds().stdout;
    assert_eq!((lines(&beside), desk.read("out")), (vec![batch[0].clone()], desk.counted()));
    let afterwards = &lines(&desk.dxil_opt("out --reflect").succeeds().stdout)[0];
    assert_fields(
        afterwards,
        json!({"/hash": batch[0]["hash"], "/resources": batch[0]["resources"]}),
    );

    let clash = desk.dxil_opt("pixel.dxil --reflect -o -").exits_with(2).stderr;
    assert_mentions(&clash, &["standard output"]);
}

#[test]
fn text_and_stripped_shaders_give_what_they_have() {
    let desk = Desk::new();
    desk.write("a.dxil", fs::read(hlsl::container("container/layouts.hlsl")).unwrap());
    desk.dxil_opt("a.dxil -S -o a.ll").succeeds();
    desk.dxil_opt("a.dxil --strip=reflection -o bare.dxil").succeeds();
    let mut all = lines(&desk.dxil_opt("a.dxil a.ll bare.dxil --reflect").succeeds().stdout);
    all[1]["input"] = json!("a.dxil");
    assert_eq!(all[0], all[1]);
    let expected = json!({"/has_layout": false, "/variables": [], "/size": 124});
    assert_fields(&all[2]["constant_buffers"][4], expected);
}

#[test]
fn info_and_reports_count_instructions() {
    let desk = Desk::new();
    desk.write("counted.dxil", desk.counted());
    let listings = msdxc::disassemble(&["pixel.dxil", "counted.dxil"].map(|it| desk.path(it)));
    desk.dxil_opt("pixel.dxil -o out --report report").arg(COUNT).succeeds();
    let report = &desk.report("report")[0];
    let [before, after] = [0, 1].map(|index| instruction_count(&listings[index]));
    assert_fields(report, json!({"/instructions_before": before, "/instructions_after": after}));
    assert_mentions(&listings[1], &[&format!("shader hash: {}", report["hash"].as_str().unwrap())]);

    desk.write("compute.dxil", fs::read(hlsl::container("container/layouts.hlsl")).unwrap());
    let info = desk.dxil_opt("pixel.dxil compute.dxil --info").succeeds().stdout;
    assert_mentions(
        &info,
        &[&format!("Instructions:   {before} ("), "Group size:     4 x 3 x 2\n"],
    );
}
