//! Root signatures in every run, and `--pso`.

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use dxil_opt::container::{Checksum, Container, FourCc, RootSignature};
use serde_json::json;

use crate::support::desk::{COUNT, Desk};
use crate::support::{Run, assert_mentions, hlsl, msdxc, repository, scratch};

const BUILDS: [(&str, &str); 12] = [
    ("vs", "-T vs_6_0 -E vs"),
    ("ps", "-T ps_6_0 -E ps"),
    ("stripped", "-T ps_6_0 -E ps -Qstrip_reflect"),
    ("root", "-T rootsig_1_1 -E RS"),
    ("other", "-T rootsig_1_1 -E OTHER"),
    ("bare", "-T ps_6_0 -E bare"),
    ("shuffled", "-T ps_6_0 -E shuffled"),
    ("unbound", "-T ps_6_0 -E unbound"),
    ("forgetful", "-T vs_6_0 -E forgetful"),
    ("as", "-T as_6_5 -E as"),
    ("ms", "-T ms_6_5 -E ms"),
    ("library", "-T lib_6_6"),
];

/// A desk that has each of [`BUILDS`] under its name.
pub fn desk() -> Desk {
    static BUILT: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
        let (folder, text) =
            (scratch("stages"), fs::read_to_string(repository("tests/cli/stages.hlsli")).unwrap());
        let sources = BUILDS.map(|(name, arguments)| {
            let source = folder.join(name).with_extension("hlsl");
            fs::write(&source, format!("// dxc: {arguments}\n{text}")).unwrap();
            source
        });
        hlsl::compile(&sources)
    });
    let desk = Desk::new();
    BUILDS
        .iter()
        .zip(&*BUILT)
        .for_each(|((name, _), built)| desk.write(name, fs::read(built).unwrap()));
    desk
}

/// The one root signature of the files, in HLSL's syntax.
#[track_caller]
fn shared(desk: &Desk, files: &[&str]) -> String {
    let part = |file: &&str| {
        Container::parse(&desk.read(file)).unwrap().remove_part(FourCc::RTS0).unwrap()
    };
    let parts = Vec::from_iter(files.iter().map(part));
    assert!(parts.iter().all(|part| *part == parts[0]), "{files:?} differ");
    assert!(files.iter().all(|file| Checksum::of(&desk.read(file)) == Ok(Checksum::Signed)));
    RootSignature::parse(&parts[0]).unwrap().to_string().replace([' ', '\n'], "")
}

const OUT: [&str; 3] = ["out/vs", "out/ps", "out/root"];

#[test]
fn a_batch_separate_runs_and_a_state_all_give_one_root_signature() {
    let desk = desk();
    let passes = format!("{COUNT},check-nan");
    desk.dxil_opt("vs ps root -o out --report report").arg(&passes).succeeds();
    let signature = shared(&desk, &OUT);
    assert_mentions(
        &signature,
        &["UAV(u0,space=65000,visibility=SHADER_VISIBILITY_PIXEL)", "UAV(u1,space=65000)"],
    );
    let buffers = &desk.report("report")[2]["instrumentation"];
    assert_eq!([&buffers[0]["root_parameter_index"], &buffers[1]["root_parameter_index"]], [2, 3]);
    msdxc::assert_valid(&["out/vs", "out/ps"].map(|it| desk.path(it)));

    desk.dxil_opt("--pso root ps vs -o state").arg(&passes).succeeds();
    for name in ["vs", "ps", "root"] {
        desk.dxil_opt(&format!("{name} -o alone")).arg(&passes).succeeds();
        assert!(desk.read("alone") == desk.read(&format!("out/{name}")), "{name}");
        assert!(desk.read("alone") == desk.read(&format!("state/{name}")), "{name}");
    }
}

#[test]
fn a_shader_that_no_pass_serves_keeps_its_code_and_is_skipped_only_without_a_root_signature() {
    let desk = desk();
    desk.dxil_opt("vs forgetful -o out --report report").arg(COUNT).succeeds();
    let code = |file| Container::parse(&desk.read(file)).unwrap().remove_part(FourCc::DXIL);
    assert!(code("out/vs") == code("vs"));
    let report = desk.report("report");
    assert_eq!([&report[0]["status"], &report[1]["status"]], ["changed", "skipped"]);
}

#[test]
fn each_pass_of_a_batch_applies_where_it_serves() {
    let desk = desk();
    let mut command =
        desk.dxil_opt("as ms bare -passes=amplification-id,mesh-output<expand-payload> -o out");
    assert_mentions(&command.succeeds().stderr, &["2 changed, 0 unchanged, 1 skipped"]);
}

#[test]
fn a_root_signature_by_itself_is_rebound_and_comes_back_from_text() {
    let desk = desk();
    desk.shell("dxil-opt root '-passes=rebind<space-offset=100>' -S | dxil-opt -o moved")
        .succeeds();
    desk.dxil_opt("ps -passes=rebind<space-offset=100> -o embedded").succeeds();
    assert_mentions(&shared(&desk, &["moved", "embedded"]), &["CBV(b0,space=100)"]);
    let reserved = desk.dxil_opt("root -passes=check-nan<space=0xFFFFFFFE> -o lost").exits_with(1);
    assert_mentions(&reserved.stderr, &["root: ", "reserved space"]);
}

#[test]
fn moving_an_array_or_a_name_needs_the_whole_state() {
    let desk = desk();
    for from in ["t3:0", "layers"] {
        let passes = format!("-passes=rebind<from={from};to=t0:2>");
        let refusal = desk.dxil_opt("bare stripped root -o refused").arg(&passes).output().unwrap();
        assert_eq!(refusal.status.success(), from == "layers", "a stripped shader has no names");
        let refusal = desk.dxil_opt("bare ps root -o refused/again").arg(&passes).exits_with(1);
        assert_mentions(&refusal.stderr, &["ps: ", "root", "--pso"]);
        assert_eq!(desk.files("refused/again"), ["bare"]);

        desk.dxil_opt("--pso vs ps root -Werror -o out").arg(&passes).succeeds();
        assert_mentions(&shared(&desk, &OUT), &["SRV(t0,numDescriptors=3,space=2"]);
        // The vertex shader knows the array's second element by another name.
        let reflection = msdxc::reflect(&[desk.path("out/vs")]).remove(0);
        let middle = reflection.lines().find(|line| line.contains("middle")).unwrap();
        assert_mentions(middle, &["space=2"]);
        msdxc::assert_valid(&["out/vs", "out/ps"].map(|it| desk.path(it)));
    }
}

#[test]
fn specialize_finds_a_name_in_another_stage() {
    let desk = desk();
    desk.dxil_opt("--pso vs stripped -Werror -passes=specialize<useFog=0> -o out").succeeds();
    desk.dxil_opt("stripped -passes=specialize<b0+68=0> -o by-place").succeeds();
    assert!(
        desk.read("out/stripped") == desk.read("by-place")
            && desk.read("by-place") != desk.read("stripped")
    );
}

#[test]
fn what_is_no_pipeline_state_is_refused_by_name_with_no_output() {
    let desk = desk();
    for (files, causes) in [
        ("vs ps bare", &["ps and bare are both pixel shaders"][..]),
        ("ps", &["ps is a pixel shader"]),
        ("vs ms", &["ms is a mesh shader, vs is a vertex shader"]),
        ("root", &["root is a root signature"]),
        ("vs ps other", &["vs and other have different root signatures"]),
        ("vs root other", &["root and other are both root signatures"]),
        ("vs library", &["library is a library"]),
        ("vs missing", &["missing: cannot read"]),
    ] {
        let stderr = desk.dxil_opt(&format!("--pso {files} -O -o out")).exits_with(1).stderr;
        assert_mentions(&stderr, causes);
        assert_eq!(stderr.matches("error:").count(), 1, "{stderr}");
        assert!(!desk.path("out").exists());
    }
}

#[test]
fn a_state_that_did_not_link_draws_a_warning() {
    let desk = desk();
    for (files, causes) in [
        ("vs shuffled", &["shuffled: ", "TEXCOORD0", "row 0", "row 1", "[link-row]"][..]),
        ("forgetful ps", &["FOG0", "never writes .z", "[link-never-written]"]),
        ("vs unbound", &["t9", "[link-root-signature]"]),
        ("as ms", &["4 in the amplification shader, but 8", "[link-payload]"]),
    ] {
        assert_mentions(
            &desk.dxil_opt(&format!("--pso {files} -O -o out")).succeeds().stderr,
            causes,
        );
    }
}

#[test]
fn a_state_that_the_passes_break_is_an_error_and_nothing_is_replaced() {
    let desk = desk();
    desk.write("out/vs", "old");
    let wrong_row = "-passes=pixel-hit<rt-width=8;num-pixels=8;sv-position-row=7>";
    let stderr = desk.dxil_opt("--pso vs shuffled -o out").arg(wrong_row).exits_with(1).stderr;
    assert_mentions(&stderr, &["broke the pipeline state", "shuffled", "SV_Position0"]);
    fs::create_dir(desk.path("out/ps")).unwrap();
    assert_mentions(
        &desk.dxil_opt("--pso vs ps -o out").arg(COUNT).exits_with(1).stderr,
        &["out/ps"],
    );
    assert_eq!((desk.files("out"), desk.read("out/vs")), (vec!["vs".into()], b"old".to_vec()));
}

#[test]
fn a_list_gives_each_state_a_folder_and_one_failure_spares_the_rest() {
    let desk = desk();
    let state = |name, files: &[&str]| json!({"name": name, "files": files});
    let (sky, broken) =
        (state("sky", &["../vs", "../bare", "../root"]), state("broken", &["../ps"]));
    desk.write("lists/all", format!("\u{feff}{sky}\r\n\r\n  {broken} \r\n"));
    let mut command = desk.dxil_opt("--pso-list lists/all -o out --report report");
    assert_mentions(
        &command.arg(COUNT).exits_with(1).stderr,
        &["error: broken: not a pipeline state"],
    );
    assert_eq!(desk.files("out"), ["sky/bare", "sky/root", "sky/vs"]);
    let bare = &desk.report("report")[1];
    assert_eq!(
        (&bare["pso"], &bare["instrumentation"][0]["root_parameter_index"]),
        (&json!("sky"), &json!(2))
    );

    for (list, cause) in [
        (format!("{sky}\n{sky}"), "list:2: the name `sky` is given twice"),
        (state("../up", &["vs"]).to_string(), "no folder inside"),
        ("sky vs ps".into(), "list:1: expected"),
        (String::new(), "lists no pipeline state"),
    ] {
        desk.write("list", list);
        assert_mentions(&desk.dxil_opt("--pso-list list -o out").exits_with(2).stderr, &[cause]);
    }
}
