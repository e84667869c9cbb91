//! The C API, through `examples/c/instrument.c`.

use std::process::Command;

use serde_json::Value;

use crate::support::{Run, assert_mentions, libraries, repository};
use crate::{Desk, PIXEL_HIT};

fn example(desk: &Desk, compiler: &str, standard: &str) -> impl Fn(&[&str]) -> Command {
    compile_example(desk, "instrument", compiler, standard)
}

/// Compiles an example, and returns a function that calls it.
pub fn compile_example(
    desk: &Desk,
    name: &str,
    compiler: &str,
    standard: &str,
) -> impl Fn(&[&str]) -> Command {
    let mut command = Command::new(compiler);
    command.args([standard, "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-I"]);
    command.arg(repository("include")).arg(repository(format!("examples/c/{name}.c")));
    command.arg(libraries::c_library()).arg("-o").arg(desk.path(name)).succeeds();
    move |arguments| {
        let mut command = Command::new(desk.path(name));
        command.current_dir(&desk.0).args(arguments);
        command
    }
}

#[test]
#[ignore = "builds the C library"]
fn c_and_cpp_get_the_command_lines_bytes_and_a_report() {
    let desk = Desk::new();
    for (compiler, standard) in [("gcc", "-std=c99"), ("g++", "-std=c++11")] {
        let instrument = example(&desk, compiler, standard);
        let report = instrument(&["pixel.dxil", compiler, PIXEL_HIT]).succeeds().stdout;
        assert_eq!(desk.read(compiler), desk.counted());
        let report: Value = serde_json::from_str(&report).unwrap();
        assert_eq!(report["status"], "changed");
        assert_eq!(report["instrumentation"][0]["binding"], "u0, space65000");
    }
}

#[test]
#[ignore = "builds the C library"]
fn settings_are_json() {
    let desk = Desk::new();
    let settings = r#"{"emit": "text", "strip": "debug,reflection", "describe_resources": true}"#;
    let instrument = example(&desk, "gcc", "-std=c99");
    let report = instrument(&["vertex.dxil", "out.ll", "", settings]).succeeds().stdout;
    assert_mentions(&report, &["Camera"]);
    let text = desk.dxil_opt("vertex.dxil -S --strip=debug,reflection").succeeds().stdout;
    assert_eq!(desk.read("out.ll"), text.as_bytes());
}

#[test]
#[ignore = "builds the C library"]
fn each_kind_of_error_has_its_status() {
    let desk = Desk::new();
    desk.write("cut.dxil", &desk.read("pixel.dxil")[..100]);
    let instrument = example(&desk, "gcc", "-std=c99");
    for (input, pipeline, settings, pieces) in [
        ("cut.dxil", PIXEL_HIT, "{}", ["status -1", "truncated"]),
        ("vertex.dxil", PIXEL_HIT, "{}", ["status -2", "vertex shader"]),
        ("pixel.dxil", "pixel-hti", "{}", ["status -3", "did you mean"]),
        ("pixel.dxil", "", r#"{"emti": "text"}"#, ["status -3", "unknown field `emti`"]),
    ] {
        let stderr = instrument(&[input, "out", pipeline, settings]).exits_with(1).stderr;
        assert_mentions(&stderr, &pieces);
        assert!(!desk.path("out").exists());
    }
}

#[test]
#[ignore = "builds the C library"]
fn validating_gives_the_faults_as_json() {
    let desk = Desk::new();
    let mut command = Command::new("gcc");
    command.args(["-std=c99", "-Wall", "-Werror", "-I"]).arg(repository("include"));
    command.arg(repository("examples/c/validate.c")).arg(libraries::c_library());
    command.arg("-o").arg(desk.path("validate")).succeeds();
    assert_eq!(desk.shell("./validate < pixel.dxil").succeeds().stdout, "");
    let edited = "dxil-opt -S pixel.dxil | sed 's/(i32 5,/(i32 999,/' | ./validate";
    let faults: Value = serde_json::from_str(&desk.shell(edited).exits_with(1).stdout).unwrap();
    assert_eq!([&faults[0]["name"], &faults[0]["place"]["function"]], ["opcode", "main"]);
}
