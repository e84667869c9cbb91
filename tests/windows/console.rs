//! `cmd`, the standard streams, and the console.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::support::{Run, assert_mentions, repository};
use crate::{COUNT, Desk, UNPACKED, on_drive};

const UNQUOTED_COUNT: &str = "-passes pixel-hit/rt-width=16/num-pixels=64";

#[test]
fn a_pipeline_needs_no_quotes_in_cmd() {
    let desk = Desk::new();
    desk.cmd(&format!("dxil-opt pixel.dxil {UNQUOTED_COUNT},reduce-msaa -o out.dxil")).succeeds();
    assert_eq!(desk.read("out.dxil"), desk.counted());
}

#[test]
fn standard_input_and_output_are_binary() {
    let desk = Desk::new();
    assert!(b"\n\r\x1a".iter().all(|byte| desk.counted().contains(byte)));
    desk.cmd(&format!("dxil-opt {UNQUOTED_COUNT} <pixel.dxil | dxil-opt >out.dxil")).succeeds();
    assert_eq!(desk.read("out.dxil"), desk.counted());
}

/// `dxil-opt.exe` on a terminal, for which Wine makes a console.
fn in_console(desk: &Desk, arguments: &str) -> Command {
    let mut command = Command::new("script");
    let line = format!(r#"stty cols 80 rows 24; exec "$WINDOWS" run "$EXE" {arguments}"#);
    command.current_dir(&desk.0).args(["-qec", &line, "typescript"]).env("TERM", "xterm");
    command.env("WINDOWS", repository("scripts/windows")).env_remove("NO_COLOR");
    command.env("EXE", UNPACKED.join("bin/dxil-opt.exe"));
    command
}

fn fill_batch(desk: &Desk, files: usize) {
    (0..files).for_each(|index| desk.copy("pixel.dxil", &format!("in/{index:04}.dxil")));
}

#[test]
fn a_console_gets_colours_and_progress_but_no_binary_data() {
    let desk = Desk::new();
    let shown = in_console(&desk, "--rewirte").exits_with(2).stdout;
    let red = ["\x1b[31m", "\x1b[91m"];
    assert!(red.iter().any(|red| shown.contains(red)), "{shown:?}");
    assert!(!desk.exe("--rewirte").exits_with(2).stderr.contains('\x1b'));

    fill_batch(&desk, 100);
    let shown = in_console(&desk, "in --rewrite -o out").succeeds().stdout;
    assert_mentions(&shown, &["/100", "changed"]);
    assert_mentions(&in_console(&desk, "pixel.dxil").exits_with(2).stdout, &["binary"]);
}

#[track_caller]
fn wait_until(what: &str, condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(120), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// How many of Wine's processes are workers in this folder.
fn workers(desk: &Desk) -> usize {
    let processes = fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path());
    let here = processes.filter(|id| id.join("cwd").read_link().is_ok_and(|cwd| cwd == desk.0));
    let commands = here.flat_map(|id| fs::read_to_string(id.join("cmdline")));
    commands.filter(|command| command.contains("--dxil-opt-worker")).count()
}

#[test]
fn ctrl_c_leaves_no_partial_file_and_no_worker() {
    const FILES: usize = 5000;
    let desk = Desk::new();
    fill_batch(&desk, FILES);
    let mut command = in_console(&desk, &format!("in -j2 -o out '{COUNT}'"));
    let mut batch = command.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    wait_until("the batch is under way", || desk.path("out/0000.dxil").exists());
    wait_until("both workers run", || workers(&desk) == 2);
    let mut keyboard = batch.stdin.take().unwrap();
    keyboard.write_all(b"\x03").unwrap();
    assert_eq!(batch.wait().unwrap().code(), Some(130));
    wait_until("the workers have ended", || workers(&desk) == 0);

    let (whole, written) = (desk.counted(), desk.files("out"));
    assert!(written.len() < FILES);
    for name in written {
        assert!(name.ends_with(".dxil") && desk.read(&format!("out/{name}")) == whole, "{name}");
    }
}

#[test]
fn a_response_file_may_be_as_powershell_writes_it() {
    let desk = Desk::new();
    let text = format!("\u{feff}\"{}\"\r\n{COUNT}\r\n", on_drive(&desk.path("pixel.dxil")));
    desk.write("a.rsp", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    desk.exe("@a.rsp -o out.dxil").succeeds();
    assert_eq!(desk.read("out.dxil"), desk.counted());
}
