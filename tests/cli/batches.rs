//! Several inputs, and folders.

use dxil_opt::container::{Container, FourCc};
use serde_json::json;

use crate::support::{Run, assert_mentions};
use crate::{COUNT, Desk};

/// A folder `in` with one file for each status.
fn mixed_folder() -> Desk {
    let desk = Desk::new();
    desk.write("in/broken.dxil", &desk.read("pixel.dxil")[..100]);
    desk.write("in/notes.txt", "not a shader");
    desk.copy("pixel.dxil", "in/sub/\"quoted\" é.bin");
    desk.copy("vertex.dxil", "in/vertex.cso");
    desk
}

#[test]
fn a_folder_keeps_its_shape_and_a_bad_file_fails_alone() {
    let desk = mixed_folder();
    let stderr = desk.dxil_opt("in -o out").arg(COUNT).exits_with(1).stderr;
    let summary = "1 changed, 0 unchanged, 2 skipped (1 that a pass does not serve, 1 not a container), 1 failed";
    assert_mentions(&stderr, &["error: in/broken.dxil: ", summary]);
    assert_eq!(desk.files("out"), ["sub/\"quoted\" é.bin", "vertex.cso"]);
    assert_eq!(desk.read("out/sub/\"quoted\" é.bin"), desk.counted());
    assert_eq!(desk.read("out/vertex.cso"), desk.read("vertex.dxil"));
}

#[test]
fn the_report_has_a_line_for_each_input() {
    let desk = mixed_folder();
    desk.dxil_opt("in -o out --report report.jsonl").arg(COUNT).exits_with(1);
    let [broken, notes, pixel, vertex] = &desk.report("report.jsonl")[..] else {
        panic!("expected four lines")
    };
    assert_eq!([&broken["input"], &broken["status"]], ["in/broken.dxil", "failed"]);
    assert_mentions(broken["error"].as_str().unwrap(), &["truncated"]);
    assert_eq!([&notes["status"], &notes["skipped_because"]], ["skipped", "not a container"]);
    assert_eq!([&vertex["status"], &vertex["resources"][0]["name"]], ["skipped", "Camera"]);

    assert_eq!([&pixel["input"], &pixel["status"]], ["in/sub/\"quoted\" é.bin", "changed"]);
    assert_eq!([&pixel["error"], &pixel["warnings"]], [&json!(null), &json!([])]);
    assert_eq!(pixel["resources"][0]["name"], "albedo");
    let buffer = &pixel["instrumentation"][0];
    let fields = ["register", "space", "root_parameter_index", "buffer_size"];
    assert_eq!(fields.map(|field| &buffer[field]), [0, 65000, 1, 64 * 4]);
}

#[test]
fn a_skipped_shader_still_takes_the_form_asked_for() {
    let desk = Desk::new();
    desk.dxil_opt("pixel.dxil vertex.dxil -S -o text").arg(COUNT).succeeds();
    assert_eq!(desk.files("text"), ["pixel.ll", "vertex.ll"]);
    assert_mentions(
        &String::from_utf8(desk.read("text/vertex.ll")).unwrap(),
        &["define void @main"],
    );

    desk.dxil_opt("pixel.dxil vertex.dxil --strip=debug -o out").arg(COUNT).succeeds();
    let has_debug_info =
        |name| Container::parse(&desk.read(name)).unwrap().part(FourCc::ILDB).is_some();
    assert!(has_debug_info("vertex.dxil") && !has_debug_info("out/vertex.dxil"));
}

#[test]
fn a_shader_file_that_is_no_container_is_not_skipped_silently() {
    let desk = Desk::new();
    desk.write("in/emptied.DXIL", "");
    desk.write("in/notes.txt", "");
    let stderr = desk.dxil_opt("in -o out").succeeds().stderr;
    assert_mentions(&stderr, &["warning: in/emptied.DXIL: skipped", "2 skipped"]);
    assert!(!stderr.contains("notes.txt"), "{stderr}");
}

#[test]
fn the_number_of_workers_changes_no_byte() {
    let desk = mixed_folder();
    for index in 0..12 {
        desk.copy(["pixel.dxil", "vertex.dxil"][index % 2], &format!("in/{index}.dxil"));
    }
    let run = |jobs: u32| {
        let arguments = format!("in -j{jobs} -o out{jobs} --report out{jobs}/report.jsonl");
        let mut command = desk.dxil_opt(&arguments);
        let stderr = command.args([COUNT, "-passes=print<dxil-resources>"]).exits_with(1).stderr;
        let (before_the_time, _) = stderr.rsplit_once(" in ").unwrap();
        let files = desk.files(&format!("out{jobs}")).into_iter();
        let files = files.map(|name| (desk.read(&format!("out{jobs}/{name}")), name));
        (before_the_time.to_owned(), files.collect::<Vec<_>>())
    };
    let alone = run(1);
    assert_eq!(alone.1.len(), 15);
    assert!(alone == run(4));
}

#[test]
fn a_folder_can_be_rewritten_in_place() {
    let desk = Desk::new();
    desk.copy("pixel.dxil", "in/sub/a.dxil");
    desk.dxil_opt("in -o in").arg(COUNT).succeeds();
    assert_eq!(desk.files("in"), ["sub/a.dxil"]);
    assert_eq!(desk.read("in/sub/a.dxil"), desk.counted());
}

#[test]
fn an_output_folder_inside_the_input_is_not_read_again() {
    let desk = Desk::new();
    for _ in 0..2 {
        desk.dxil_opt(". -o out").arg(COUNT).succeeds();
        assert_eq!(desk.files("out"), ["pixel.dxil", "vertex.dxil"]);
    }
}

#[test]
fn an_unread_shader_in_an_output_folder_inside_the_input_is_kept() {
    let desk = Desk::new();
    desk.copy("pixel.dxil", "q/a.dxil");
    desk.copy("vertex.dxil", "q/sub/a.dxil");
    for output in ["q/sub", "q/new/../sub/"] {
        let stderr = desk.dxil_opt("q -o").args([output, COUNT]).exits_with(1).stderr;
        assert_mentions(&stderr, &["q/a.dxil: not writing over", "sub/a.dxil"]);
        assert_eq!(desk.read("q/sub/a.dxil"), desk.read("vertex.dxil"));
    }
}

#[test]
fn a_terminal_shows_progress_and_gets_no_binary() {
    let desk = Desk::new();
    let on_terminal = |arguments: &str| {
        desk.shell(&format!(
            "TERM=xterm script -qec \"stty cols 80; dxil-opt {arguments}\" /dev/null"
        ))
    };
    let shown = on_terminal("pixel.dxil vertex.dxil -o out").succeeds().stdout;
    assert_mentions(&shown, &["1/2 files", "2 unchanged"]);
    assert_mentions(&on_terminal("pixel.dxil").exits_with(2).stdout, &["not writing binary data"]);
}

#[test]
fn a_shader_that_lacks_what_is_specialised_is_skipped() {
    let desk = Desk::new();
    let features = crate::support::hlsl::container("specialize/features.hlsl");
    desk.write("features.dxil", std::fs::read(features).unwrap());
    desk.dxil_opt("features.dxil vertex.dxil -passes=specialize<useFog=0> -o out --report report")
        .succeeds();
    let statuses: Vec<_> =
        desk.report("report").iter().map(|line| line["status"].clone()).collect();
    assert_eq!(statuses, ["changed", "skipped"]);
    assert!(desk.read("out/vertex.dxil") == desk.read("vertex.dxil"));
}
