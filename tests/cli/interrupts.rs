//! Signals in the middle of a batch.

#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::support::{Finished, Run};
use crate::{COUNT, Desk};

/// Starts a batch of `files` that then waits for the named pipe `last.dxil`. Returns once it has
/// written an output, with the ids of its workers.
fn start_batch(desk: &Desk, files: usize, jobs: usize) -> (Child, Vec<String>) {
    for index in 0..files {
        desk.copy("pixel.dxil", &format!("in/{index}.dxil"));
    }
    desk.shell("mkfifo last.dxil").succeeds();
    let mut command = desk.dxil_opt(&format!("in last.dxil -j{jobs} -o out {COUNT}"));
    let batch = command.process_group(0).stderr(Stdio::piped()).spawn().unwrap();
    wait_until("there is an output", || desk.path("out/0.dxil").exists());

    let threads = fs::read_dir(format!("/proc/{}/task", batch.id())).unwrap();
    let lists = threads.flat_map(|thread| fs::read_to_string(thread?.path().join("children")));
    let workers: Vec<_> = lists.collect::<String>().split_whitespace().map(String::from).collect();
    assert!(!workers.is_empty());
    (batch, workers)
}

#[track_caller]
fn wait_until(what: &str, condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(120), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(2));
    }
}

fn send(signal: &str, target: &str) {
    Command::new("bash").args(["-c", "kill -s $0 -- $1", signal, target]).succeeds();
}

fn wait_for_the_end_of(workers: &[String]) {
    let is_running = |id| {
        fs::read_to_string(format!("/proc/{id}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
    };
    wait_until("the workers have ended", || !workers.iter().any(is_running));
}

fn assert_clean_stop(signal: &str, target: fn(u32) -> String) {
    let desk = Desk::new();
    let (batch, workers) = start_batch(&desk, 300, 1);
    send(signal, &target(batch.id()));
    let output = batch.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert_eq!(Finished::from(output).stderr, "");
    wait_for_the_end_of(&workers);

    let whole = desk.counted();
    for name in desk.files("out") {
        assert!(name.ends_with(".dxil") && desk.read(&format!("out/{name}")) == whole, "{name}");
    }
}

#[test]
fn ctrl_c_leaves_no_partial_file_and_no_worker() {
    // A terminal signals the whole process group.
    assert_clean_stop("INT", |id| format!("-{id}"));
}

#[test]
fn termination_leaves_no_partial_file_and_no_worker() {
    assert_clean_stop("TERM", |id| id.to_string());
}

#[test]
fn workers_do_not_outlive_a_killed_parent() {
    let desk = Desk::new();
    let (mut batch, workers) = start_batch(&desk, 300, 2);
    batch.kill().unwrap();
    batch.wait().unwrap();
    wait_for_the_end_of(&workers);
}

#[test]
fn a_killed_worker_is_replaced() {
    let desk = Desk::new();
    let (batch, workers) = start_batch(&desk, 1, 1);
    send("KILL", &workers[0]);
    desk.copy("pixel.dxil", "last.dxil");
    assert!(batch.wait_with_output().unwrap().status.success());
    assert_eq!(desk.read("out/last.dxil"), desk.counted());
}
