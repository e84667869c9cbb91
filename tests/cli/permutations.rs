//! Choices in a pipeline give an output for each combination.

use serde_json::{Value, json};

use crate::support::{Run, assert_mentions, hlsl};
use crate::{Desk, pipeline_states};

/// It has `uber.dxil`, whose `useToneMap` is only compared with 0.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("uber.dxil", std::fs::read(hlsl::container("specialize/features.hlsl")).unwrap());
    desk
}

fn column(report: &[Value], pointer: &str) -> Value {
    report.iter().map(|line| line.pointer(pointer).cloned().unwrap_or_default()).collect()
}

#[test]
fn each_output_is_what_its_values_alone_give_and_the_report_names_them() {
    let desk = desk();
    let passes = "specialize<useFog&1={0,1};useLights=1;useToneMap={1,2}>";
    let run = desk.dxil_opt(&format!("uber.dxil '-passes={passes}' -o out --report r")).succeeds();
    assert_mentions(&run.stderr, &["4 changed", "2 identical to an earlier permutation"]);
    let values = [(0, 1), (0, 2), (1, 1), (1, 2)];
    let names = values.map(|(fog, map)| format!("uber.useFog@1-{fog}.useToneMap-{map}.dxil"));
    assert_eq!(desk.files("out"), names);

    let report = desk.report("r");
    for ((line, name), (fog, map)) in report.iter().zip(&names).zip(values) {
        let alone = format!("specialize<useFog&1={fog};useLights=1;useToneMap={map}>");
        desk.dxil_opt(&format!("uber.dxil '-passes={alone}' -o alone")).succeeds();
        assert!(desk.read(line["output"].as_str().unwrap()) == desk.read("alone"), "{name}");
        let expected = json!({"useFog&1": fog.to_string(), "useToneMap": map.to_string()});
        assert_eq!(line["permutation"]["values"], expected);
    }
    assert_eq!(column(&report, "/identical_to/index"), json!([null, 0, null, 2]));
    assert_eq!(report[3]["identical_to"]["output"], report[2]["output"]);

    desk.dxil_opt(&format!("uber.dxil '-passes={passes}' -disable-output --report r")).succeeds();
    assert_eq!(column(&desk.report("r"), "/identical_to/index"), json!([null, 0, null, 2]));
}

#[test]
fn the_spelling_without_quotes_and_any_number_of_jobs_give_the_same_files() {
    let desk = desk();
    desk.dxil_opt(
        "uber.dxil '-passes=specialize<useFog&3={0,1,2};fog={{1,0,0,1},{0,0,0,0}}>' -j1 -o a",
    )
    .succeeds();
    desk.shell("dxil-opt uber.dxil -passes specialize/useFog@3=0..2/fog=1,0,0,1:0,0,0,0 -j3 -o b")
        .succeeds();
    assert_eq!(desk.files("a").len(), 6);
    assert_eq!(desk.files("a"), desk.files("b"));
    for name in desk.files("a") {
        assert!(desk.read(&format!("a/{name}")) == desk.read(&format!("b/{name}")), "{name}");
    }
}

#[test]
fn names_that_would_clash_become_numbers() {
    let desk = desk();
    desk.dxil_opt("uber.dxil '-passes=specialize<useFog={0xa,0xA}>' -S -o out").succeeds();
    assert_eq!(desk.files("out"), ["uber.0.ll", "uber.1.ll"]);
}

#[test]
fn other_passes_debug_info_and_the_manifest_are_as_in_single_runs() {
    let desk = desk();
    let passes =
        |value| format!("'-passes=optimize,specialize<b2+0={value}>,sanitize,rebind<b-shift=1>'");
    let flags = "--manifest all -j1 -o out";
    desk.dxil_opt(&format!("vertex.dxil {} {flags}", passes("{0,1,2.5}"))).succeeds();
    let mut manifests = Vec::new();
    for value in ["0", "1", "2.5"] {
        desk.dxil_opt(&format!("vertex.dxil {} --manifest one -o alone", passes(value))).succeeds();
        assert!(
            desk.read(&format!("out/vertex.b2+0-{value}.dxil")) == desk.read("alone"),
            "{value}"
        );
        manifests.extend(desk.read("one"));
    }
    assert!(!manifests.is_empty() && manifests == desk.read("all"));
}

#[test]
fn a_batch_gives_every_input_every_permutation() {
    let desk = desk();
    desk.dxil_opt("pixel.dxil uber.dxil -passes=specialize/useFog=0:1 -o out --report r")
        .succeeds();
    let report = desk.report("r");
    assert_eq!(column(&report, "/status"), json!(["skipped", "skipped", "changed", "changed"]));
    assert_eq!(column(&report, "/identical_to/index"), json!([null, 0, null, null]));
    assert_eq!(desk.read("out/pixel.useFog-1.dxil"), desk.read("pixel.dxil"));
}

#[test]
fn a_pipeline_state_gets_a_folder_for_each() {
    let desk = pipeline_states::desk();
    desk.dxil_opt("--pso vs ps root -passes=specialize/b0+0=0:1 -o out").succeeds();
    assert_eq!(desk.files("out").len(), 6);
    for value in [0, 1] {
        desk.dxil_opt(&format!("--pso vs ps root -passes=specialize/b0+0={value} -o alone"))
            .succeeds();
        for file in ["vs", "ps", "root"] {
            let alone = desk.read(&format!("alone/{file}"));
            assert!(desk.read(&format!("out/b0+0-{value}/{file}")) == alone, "{value}: {file}");
        }
    }
}

#[test]
fn one_that_fails_stops_no_other_and_a_message_comes_once() {
    let desk = desk();
    let passes = "-passes=specialize/useFog=1:0.5/useLights=0:1/absent=1";
    let stderr = desk.dxil_opt(&format!("uber.dxil {passes} -o out")).exits_with(1).stderr;
    assert_mentions(&stderr, &["uber.dxil<useFog=0.5;useLights=0>: ", "2 changed", "2 failed"]);
    assert_eq!(["cannot hold", "`absent`"].map(|it| stderr.matches(it).count()), [1, 1]);
    assert_eq!(desk.files("out").len(), 2);
}

#[test]
fn a_wrong_call_is_refused_before_any_work() {
    let desk = desk();
    let switches = Vec::from_iter((0..70).map(|bit| format!("b0+{}={{0,1}}", 4 * bit))).join(";");
    for (values, flags, cause) in [
        (&*switches, "-o out", "limit of 16384 permutations"),
        ("useFog={0,x}", "-o out", "not `x`"),
        ("useFog={0,1", "-o out", "braces do not match"),
        ("useFog={0,1};useFog={0,1}", "-o out", "choices twice"),
        ("useFog={0,1}", "", "with permutations, -o must name a folder"),
        ("useFog={0,1}", "-o pixel.dxil", "with permutations, -o must name a folder"),
    ] {
        let mut command =
            desk.dxil_opt(&format!("uber.dxil '-passes=specialize<{values}>' {flags}"));
        assert_mentions(&command.exits_with(2).stderr, &[cause]);
        assert!(!desk.path("out").exists());
    }
}
