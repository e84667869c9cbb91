//! Pipeline states through the C API.

use std::process::Command;

use serde_json::Value;

use crate::support::{Run, assert_mentions, libraries, repository};
use crate::{COUNT, Desk, PIXEL_HIT};

#[test]
#[ignore = "builds the C library"]
fn c_gets_the_command_lines_pipeline_state_or_no_output() {
    let desk = Desk::new();
    let mut command = Command::new("gcc");
    command.args(["-std=c99", "-Wall", "-Werror", "-I"]).arg(repository("include"));
    command.arg(repository("tests/toolchains/state.c")).arg(libraries::c_library());
    command.arg("-o").arg(desk.path("state")).succeeds();
    let state = |inputs: &str| desk.shell(&format!("./state '{PIXEL_HIT}' {inputs}"));

    desk.copy("pixel.dxil", "second.dxil");
    let error = state("pixel.dxil second.dxil").exits_with(1).stdout;
    assert_mentions(&error, &["pixel.dxil", "second.dxil"]);
    assert!(!desk.path("pixel.dxil.out").exists());

    let reports = state("pixel.dxil vertex.dxil").succeeds().stdout;
    let reports: Value = serde_json::from_str(&reports).unwrap();
    assert_eq!(reports[0]["instrumentation"][0]["binding"], "u0, space65000");
    desk.dxil_opt("--pso vertex.dxil pixel.dxil -o out").arg(COUNT).succeeds();
    for name in ["pixel.dxil", "vertex.dxil"] {
        assert_eq!(desk.read(&format!("{name}.out")), desk.read(&format!("out/{name}")));
    }
}
