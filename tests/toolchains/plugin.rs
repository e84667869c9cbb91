//! The plugin in stock `opt`. `tests/filecheck.rs` also runs every `%opt` test through it.

use std::collections::BTreeMap;
use std::process::Command;

use dxil_opt::pass::REGISTRY;

use crate::support::stock::Route;
use crate::support::{Run, assert_mentions, hlsl, libraries, msdxc, repository, scratch};
use crate::{COUNT, Desk, PIXEL_HIT};

const VERSIONS: [u32; 2] = [16, 22];

pub fn opt(desk: &Desk, version: u32, arguments: &str) -> Command {
    let mut command = Command::new(format!("opt-{version}"));
    command.current_dir(&desk.0).arg("-load-pass-plugin").arg(libraries::plugin(version));
    command.args(shlex::split(arguments).unwrap());
    command
}

fn desk_with_text() -> Desk {
    let desk = Desk::new();
    desk.dxil_opt("pixel.dxil vertex.dxil -S -o .").succeeds();
    desk
}

#[test]
#[ignore = "builds the plugin"]
fn what_opt_16_writes_becomes_a_valid_container() {
    let desk = Desk::new();
    let shaders = hlsl::compile(&hlsl::sources("pixel-hit"));
    let mut outputs = Vec::new();
    for (index, shader) in shaders.iter().enumerate() {
        let direct = desk.dxil_opt(COUNT).arg(shader).args(["-o", "direct.dxil"]).output().unwrap();
        desk.dxil_opt("-S -o in.ll").arg(shader).succeeds();
        for form in ["-S", "-f"] {
            let mut command =
                opt(&desk, 16, &format!("-opaque-pointers=0 in.ll {form} -o out {COUNT}"));
            command.exits_with(direct.status.code().unwrap());
            if direct.status.success() {
                let output = format!("{index}{form}.dxil");
                desk.dxil_opt("out -o").arg(&output).succeeds();
                let describe = |file| desk.dxil_opt("--resources").arg(file).succeeds().stdout;
                assert_eq!(describe(output.as_str()), describe("direct.dxil"), "{shader:?}");
                outputs.push(desk.path(output));
            }
        }
    }
    assert!(outputs.len() > shaders.len());
    msdxc::assert_valid(&outputs);
    for listing in msdxc::disassemble(&outputs) {
        assert_mentions(&listing, &["call i32 @dx.op.atomicBinOp.i32"]);
    }
}

#[test]
#[ignore = "builds the plugin"]
fn what_has_opaque_pointers_becomes_the_same_container() {
    let desk = desk_with_text();
    desk.dxil_opt(COUNT).args(["pixel.dxil", "-o", "direct.dxil"]).succeeds();
    let mut outputs = vec![desk.path("direct.dxil")];
    for version in VERSIONS {
        opt(&desk, version, &format!("pixel.ll -S -o opaque.ll {COUNT}")).succeeds();
        desk.dxil_opt(&format!("opaque.ll -o {version}.dxil")).succeeds();
        outputs.push(desk.path(format!("{version}.dxil")));
    }
    msdxc::assert_valid(&outputs);
    let reflections = msdxc::reflect(&outputs);
    assert!(reflections.iter().all(|it| *it == reflections[0]), "{reflections:#?}");
}

#[test]
#[ignore = "builds the plugin"]
fn export_leaves_what_llvm_16_parses() {
    let desk = Desk::new();
    desk.dxil_opt("-S -o in.ll").arg(hlsl::container("stock-llvm/carried_types.hlsl")).succeeds();
    for (passes, status) in [("default<O2>", 1), ("default<O2>,dxil-opt-export", 0)] {
        opt(&desk, 22, "in.ll -S -o out.ll -passes").arg(passes).succeeds();
        opt(&desk, 16, "out.ll -disable-output").exits_with(status);
        desk.dxil_opt("out.ll -passes=legalize -o out.dxil").succeeds();
        msdxc::assert_valid(&[desk.path("out.dxil")]);
    }
}

#[test]
#[ignore = "builds the plugin"]
fn bitcode_of_llvm_22_is_refused_with_advice() {
    let desk = desk_with_text();
    opt(&desk, 22, "pixel.ll -o new.bc -passes=dxil-opt-export").succeeds();
    let stderr = desk.dxil_opt("new.bc -o out.dxil").exits_with(1).stderr;
    assert_mentions(&stderr, &["error: new.bc: ", "must be text (-S)", "dxil-opt-export"]);
}

#[test]
#[ignore = "builds the plugin"]
fn debug_info_comes_back_from_opt_22() {
    let shader = [hlsl::container("roundtrip/debug_embedded.hlsl")];
    for (name, route) in [("plugin", Route::CHECKED), ("o2", Route::Optimised22)] {
        let outputs = route.all(&shader, &scratch(format!("debug-{name}")));
        msdxc::assert_valid(&outputs);
        let pieces = ["!dx.source.contents", "ret void, !dbg", "call void @llvm.dbg.value"];
        assert_mentions(&msdxc::disassemble(&outputs)[0], &pieces);
    }
}

#[test]
#[ignore = "builds the plugin"]
fn our_passes_mix_with_llvms() {
    let desk = desk_with_text();
    for version in VERSIONS {
        // By default opt-22 checks, as a test of LLVM itself, that one round is enough.
        let last = if version == 22 { "instcombine<no-verify-fixpoint>" } else { "instcombine" };
        for (passes, has_byte_index_multiply) in [
            (format!("function(instcombine),{PIXEL_HIT}"), true),
            (format!("module(instcombine,{PIXEL_HIT})"), true),
            (format!("{PIXEL_HIT},{last}"), false),
        ] {
            let text = opt(&desk, version, "pixel.ll -S -passes").arg(&passes).succeeds().stdout;
            assert_mentions(&text, &["%UAVIncResult = call"]);
            assert_eq!(text.contains("%ByteIndex = mul"), has_byte_index_multiply, "{passes}");
        }
    }
}

#[test]
#[ignore = "builds the plugin"]
fn every_name_is_known_with_and_without_the_prefix() {
    let desk = desk_with_text();
    let names = REGISTRY.iter().flat_map(|pass| pass.info.names());
    let prefixed: Vec<_> = names.map(|name| format!("dxil-opt-{name}")).collect();
    // opt keeps `default<…>` to itself.
    let plain = prefixed.iter().map(|name| &name["dxil-opt-".len()..]);
    let plain = plain.filter(|name| !name.starts_with("default<"));
    let prefixed: Vec<_> = prefixed.iter().map(String::as_str).collect();
    let names: Vec<_> = plain.chain(prefixed.iter().copied()).collect();
    for version in VERSIONS {
        let mut command = opt(&desk, version, "pixel.ll -disable-output -print-pipeline-passes");
        let printed = command.arg(format!("-passes=module({})", names.join(","))).succeeds().stdout;
        assert_mentions(&printed, &prefixed);
    }
}

#[test]
#[ignore = "builds the plugin"]
fn errors_are_diagnostics() {
    let desk = desk_with_text();
    desk.write("plain.ll", "define void @f() {\n  ret void\n}\n");
    for version in VERSIONS {
        for (input, passes, message) in [
            ("vertex.ll", PIXEL_HIT, "error: pixel-hit serves pixel shaders"),
            ("plain.ll", PIXEL_HIT, "error: pixel-hit: the module is not compiled DXIL"),
            ("pixel.ll", "pixel-hit<rt-widht=1>", "error: pixel-hit: unknown option `rt-widht`"),
            ("pixel.ll", "dxil-opt-pixel-hti", "did you mean `pixel-hit`"),
            ("pixel.ll", "instcombine,remove-discards", "note: 'remove-discards' takes a whole"),
        ] {
            let mut command = opt(&desk, version, "-S -o out.ll");
            let stderr = command.args([input, "-passes", passes]).exits_with(1).stderr;
            assert_mentions(&stderr, &[message]);
            assert!(!desk.path("out.ll").exists(), "{passes}");
        }
    }
}

#[test]
#[ignore = "builds the plugin"]
fn the_resource_analysis_agrees_with_llvm_22_on_clangs_output() {
    let desk = Desk::new();
    let mut clang = Command::new("clang-22");
    clang.args("-cc1 -triple dxil-pc-shadermodel6.6-compute -x hlsl -hlsl-entry main".split(' '));
    clang.args(["-emit-llvm", "-O1", "-o"]).arg(desk.path("clang.ll"));
    clang.arg(repository("tests/toolchains/clang_resources.hlsl")).succeeds();

    let print = |passes: &str| {
        let mut command =
            opt(&desk, 22, "clang.ll -disable-output -internalize-public-api-list=main");
        command.args(["-passes", passes]).succeeds().stderr
    };
    // LLVM's analysis trips over clang's unused constructors.
    let theirs = print("internalize,globaldce,print<dxil-resources>");
    assert_eq!(records(&theirs).len(), 7);
    for before in ["", "internalize,globaldce,"] {
        let ours = print(&format!("{before}dxil-opt-print<dxil-resources>"));
        assert_eq!(records(&ours), records(&theirs));
    }
}

/// Each printed resource, as the fields that the two printers share.
fn records(printed: &str) -> Vec<BTreeMap<&str, &str>> {
    const SHARED: [&str; 11] = [
        "Name",
        "Record ID",
        "Space",
        "Lower Bound",
        "Size",
        "Kind",
        "IsROV",
        "Buffer Stride",
        "Element Type",
        "Element Count",
        "CBuffer size",
    ];
    let records = printed.split("\n\n").map(|paragraph| {
        let fields = paragraph.lines().filter_map(|line| line.trim().split_once(": "));
        let shared = fields.filter(|(label, _)| SHARED.contains(label));
        // LLVM has since renamed this kind.
        let shared = shared
            .map(|field| if field == ("Kind", "Buffer") { ("Kind", "TypedBuffer") } else { field });
        shared.map(|(label, value)| (label, value.trim_matches('"'))).collect::<BTreeMap<_, _>>()
    });
    records.filter(|record| !record.is_empty()).collect()
}
