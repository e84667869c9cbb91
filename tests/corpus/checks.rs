//! The checks and observers keep real shaders valid and small, and keep their root signatures.

use std::fs;

use serde_json::Value;

use crate::root_signature;
use crate::support::{convert, corpus, msdxc, scratch};

fn assert_grows_at_most(pass: &str, limit: f64) {
    let (shaders, folder) = (corpus(), scratch(pass.replace(['<', ';', '>'], "-")));
    let [report, manifest] = ["report.jsonl", "manifest.jsonl"].map(|name| folder.join(name));
    let flags = [
        format!("-passes={pass}"),
        format!("--report={}", report.display()),
        format!("--manifest={}", manifest.display()),
    ];
    let outputs = convert(&shaders, &flags.each_ref().map(String::as_str), &folder);
    msdxc::assert_valid(&outputs);
    for (shader, output) in shaders.iter().zip(&outputs) {
        let parameters = |path| root_signature(path).map(|signature| signature.parameters);
        let kept = parameters(output).map(|all| all[..all.len() - 1].to_vec());
        assert_eq!(kept, parameters(shader), "{}", shader.display());
    }
    assert_eq!(fs::read_to_string(manifest).unwrap().lines().count(), shaders.len());

    let report = fs::read_to_string(report).unwrap();
    let lines: Vec<Value> =
        report.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let [before, after] = ["instructions_before", "instructions_after"]
        .map(|key| lines.iter().map(|line| line[key].as_f64().unwrap()).sum::<f64>());
    println!("{pass}: {before} instructions become {after}, {:.2} times", after / before);
    assert!(after > before && after <= limit * before);
}

#[test]
#[ignore = "needs DXIL_CORPUS"]
fn corpus_at_most_doubles_under_check_bounds() {
    assert_grows_at_most("check-bounds", 2.0);
}

#[test]
#[ignore = "needs DXIL_CORPUS"]
fn corpus_at_most_quadruples_under_sanitize() {
    assert_grows_at_most("sanitize", 4.0);
}

#[test]
#[ignore = "needs DXIL_CORPUS"]
fn corpus_grows_by_at_most_half_under_profile() {
    assert_grows_at_most("profile", 1.5);
}

#[test]
#[ignore = "needs DXIL_CORPUS"]
fn corpus_grows_by_at_most_half_under_track_access() {
    assert_grows_at_most("track-access", 1.5);
}

#[test]
#[ignore = "needs DXIL_CORPUS"]
fn corpus_at_most_quadruples_under_trace() {
    assert_grows_at_most("trace", 4.0);
}
