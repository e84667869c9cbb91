//! The log from C, from the plugin, and from a user's own check: shader in, finding out.

use std::process::Command;

use crate::Desk;
use crate::c_api::compile_example;
use crate::plugin::opt;
use crate::support::{Run, assert_mentions, cargo, dxil_decode, hlsl, msdxc, repository};

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("in.dxil", std::fs::read(hlsl::container("toolchains/faults.hlsl")).unwrap());
    desk
}

/// Validates and runs `out.dxil`, which leaves `log.bin`.
fn execute(desk: &Desk) {
    msdxc::assert_valid(&[desk.path("out.dxil")]);
    let mut command = Command::new(repository("scripts/execute"));
    command.current_dir(&desk.0).args(["out.dxil", "--buffer=u0=zero:12"]);
    command.args(["--buffer=u0:65001=zero:4194304", "--read=u0:65001=log.bin"]).succeeds();
}

fn decode(desk: &Desk) -> String {
    let mut command = dxil_decode();
    command
        .current_dir(&desk.0)
        .args(["log", "log.bin", "--manifest", "frame.jsonl"])
        .succeeds()
        .stdout
}

const PAST_THE_END: &str = "faults.hlsl:7:16: warning: write of element 3 of `results`";

#[test]
fn a_users_own_check_needs_no_decoder() {
    let desk = desk();
    let mut example = cargo("run");
    example.args(["--example", "check_division"]);
    example.args(["in.dxil", "out.dxil", "frame.jsonl"].map(|name| desk.path(name))).succeeds();
    execute(&desk);
    let pieces =
        [PAST_THE_END, "warning: division by zero [division]", "divisions: 4\n", "(2, 0, 0)"];
    assert_mentions(&decode(&desk), &pieces);
}

#[test]
#[ignore = "builds the C library"]
fn c_gets_a_manifest_and_decodes_with_it() {
    let desk = desk();
    let [instrument, decoder] =
        ["instrument", "decode"].map(|it| compile_example(&desk, it, "gcc", "-std=c99"));
    instrument(&["in.dxil", "out.dxil", "sanitize", r#"{"name": "mine"}"#, "frame.jsonl"])
        .succeeds();
    execute(&desk);
    let shown = decoder(&["log.bin", "frame.jsonl", "text"]).exits_with(1).stdout;
    assert_mentions(&shown, &[PAST_THE_END, "1 invocation of mine"]);
    assert_eq!(shown, decode(&desk));

    desk.write("short.bin", &desk.read("log.bin")[..1 << 20]);
    let partial = decoder(&["short.bin", "frame.jsonl"]).exits_with(1);
    assert_mentions(&partial.stdout, &[r#""check":"bounds""#]);
    assert_mentions(&partial.stderr, &["status -1: the buffer is short"]);
    assert_mentions(
        &decoder(&["log.bin", "frame.jsonl", "xml"]).exits_with(1).stderr,
        &["status -3"],
    );
}

#[test]
#[ignore = "builds the plugin"]
fn the_plugins_manifest_travels_in_the_module() {
    let desk = desk();
    desk.dxil_opt("in.dxil -S -o in.ll").succeeds();
    opt(&desk, 16, "-opaque-pointers=0 in.ll -S -o out.ll -passes=check-outputs,check-bounds")
        .succeeds();
    desk.dxil_opt("out.ll -o out.dxil --manifest frame.jsonl").succeeds();
    execute(&desk);
    assert_mentions(&decode(&desk), &[PAST_THE_END, "\n1 finding\n"]);
}
