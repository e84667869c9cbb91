//! `specialize`: the shader computes what the original does with those constants bound.

use std::fs;

use crate::job::{Job, assert_close, assert_same};
use crate::scene::{self, POSITION, TEXCOORD};
use crate::shader::Shader;
use crate::support::{instruction_count, msdxc, repository};

const SWITCHES: [&str; 4] = ["useTexture", "useLights", "useFog", "useToneMap"];

#[test]
fn four_switches_in_every_way_match_the_original_and_dxc() {
    let text = fs::read_to_string(repository("tests/specialize/features.hlsl")).unwrap();
    let ways: Vec<[u32; 4]> = (0..16).map(|way| [0, 1, 2, 3].map(|bit| way >> bit & 1)).collect();
    let fixed = |way: &[u32; 4]| {
        let defines =
            SWITCHES.iter().zip(way).map(|(name, value)| format!(" -D{name}Value={value}"));
        (format!("-T ps_6_0 -DFIXED{}", String::from_iter(defines)), &text)
    };
    let rivals = Shader::from_hlsl_all(&Vec::from_iter(ways.iter().map(fixed)));
    let rivals = msdxc::disassemble(&Vec::from_iter(rivals.iter().map(Shader::path)));

    let (original, vertex) =
        (Shader::of("specialize/features.hlsl"), scene::vertex_shader(&[POSITION, TEXCOORD]));
    let numbers: Vec<_> = (0..128).map(|n| (n * 37 % 23) as f32 / 16.0 + 0.125).collect();
    let job = scene::draw(scene::target(""))
        .texture("t0", "8x4,rgba32f", &numbers)
        .buffer("b1", &numbers);
    let mut pictures = Vec::new();
    for (way, rival) in ways.iter().zip(rivals) {
        let values =
            SWITCHES.iter().zip(way).map(|(name, value)| format!("Settings.{name}={value}"));
        let baked = original.through(&format!("specialize<{}>", Vec::from_iter(values).join(";")));
        let expected = job.clone().buffer("b0", way).run(&[&vertex, &original]).picture();
        assert_close(&job.run(&[&vertex, &baked]).picture(), &expected, &format!("{way:?}"));

        let (ours, theirs) = (instruction_count(&baked.disassembly()), instruction_count(&rival));
        println!("{way:?}: {ours} instructions, and DXC has {theirs}");
        assert!(10 * ours <= 11 * theirs, "{way:?}: {ours} instructions, but DXC has {theirs}");
        assert!(!pictures.contains(&expected), "{way:?} tests nothing new");
        pictures.push(expected);
    }
}

/// Runs `body` in four threads, over buffers whose word `n` holds the float or integer `n`.
#[track_caller]
fn assert_stores(
    arguments: &str,
    declarations: &str,
    body: &str,
    values: &str,
    expected: [f32; 4],
) {
    let text = format!(
        "{declarations} RWStructuredBuffer<float> results : register(u0);
         [numthreads(4, 1, 1)] void main(uint t : SV_GroupIndex) {{ results[t] = {body}; }}"
    );
    let baked = Shader::from_hlsl(arguments, &text).through(&format!("specialize<{values}>"));
    let numbers: Vec<_> = (0..64_u8).map(f32::from).collect();
    let job = Job::new().zeroed("u0", 16).buffer("b0", &numbers).buffer("b1", &numbers);
    assert_same(&job.run(&[&baked]).read("u0"), &expected.map(f32::to_bits), values);
}

#[test]
fn a_variable_index_meets_the_constant_too() {
    let array = "cbuffer Data : register(b0) { float first; float2 weights[4]; };";
    for (flags, values) in
        [("", "weights[2].y=-1"), ("", "b0+52=-1"), ("-Qstrip_reflect", "b0:0+52=-1")]
    {
        assert_stores(
            &format!("-T cs_6_0 {flags}"),
            array,
            "weights[t].y",
            values,
            [5.0, 9.0, -1.0, 17.0],
        );
    }
}

#[test]
fn one_buffer_of_an_array_is_specialised_alone() {
    let buffers = "struct Data { float a; float b; }; ConstantBuffer<Data> data[2] : register(b0);";
    for (model, values) in [("6_0", "data[1].b=7"), ("6_6", "b1+4=7")] {
        let body = "data[NonUniformResourceIndex(t & 1)].b + 10 * data[0].b";
        assert_stores(&format!("-T cs_{model}"), buffers, body, values, [11.0, 17.0, 11.0, 17.0]);
    }
}

#[test]
fn matrices_and_structures_are_laid_out_as_the_compiler_does() {
    let declarations = "
        struct Base { float id; };
        struct Light : Base { float3 colour; row_major float2x3 turn; };
        cbuffer Data : register(b0) { float pad; Light lights[2]; float2x3 shear[2]; };";
    let body = "float4(lights[1].colour.z + lights[1].id, lights[1].turn[1][2], shear[1][0][2], shear[1][1][0])[t]";
    let values = "Data.lights[1].colour=0,0,-1;lights[1].id=-100;LIGHTS[1].turn[1].z=-2;shear[1]=1,2,-3,-4,5,6";
    assert_stores("-T cs_6_0", declarations, body, values, [-101.0, -2.0, -3.0, -4.0]);
}

#[test]
fn each_type_gets_its_own_bits() {
    let body = "float4(narrow, wide, small, flag ? large : 0)[t]";
    let values = "narrow=1.5;wide=-2.25;small=-3;flag=true;large=1099511627776";
    for (flags, half, short) in
        [("-enable-16bit-types", "half", "int16_t"), ("", "min16float", "min16int")]
    {
        let declarations = format!(
            "cbuffer Data : register(b0) {{ {half} pad, narrow; {short} small; bool flag; double wide; uint64_t large; }};"
        );
        assert_stores(
            &format!("-T cs_6_2 {flags}"),
            &declarations,
            body,
            values,
            [1.5, -2.25, -3.0, 2f32.powi(40)],
        );
    }
}

#[test]
fn a_loop_whose_count_becomes_known_keeps_its_result() {
    let declarations = "
        cbuffer Data : register(b0) { uint count; float terms[3]; };
        float sum(uint limit) { float all = 0; for (uint i = 0; i < count; ++i) if (i < limit) all += terms[i]; return all; }";
    // The last iterations would read past the buffer, were they not guarded.
    assert_stores("-T cs_6_0", declarations, "sum(t)", "count=5", [0.0, 4.0, 12.0, 24.0]);
}
