//! Names of files, as Windows has them.

use std::fs;

use crate::support::{Run, assert_mentions};
use crate::{COUNT, Desk, on_drive};

#[test]
fn drives_backslashes_spaces_and_other_alphabets_work() {
    let desk = Desk::new();
    desk.copy("pixel.dxil", "my shaders/ü/着色器 🙂.cso");
    let (input, output) = (on_drive(&desk.path("my shaders")), on_drive(&desk.path("выход 1")));
    desk.exe(COUNT).args([&input, "-o", &output, "--report", r"Z:a\report.jsonl"]).succeeds();
    assert_eq!(desk.read("выход 1/ü/着色器 🙂.cso"), desk.counted());
    assert_eq!(desk.report("a/report.jsonl")[0]["input"], format!(r"{input}\ü\着色器 🙂.cso"));

    desk.exe(r"PIXEL.DXIL -o new\").arg(COUNT).succeeds();
    assert_eq!(desk.read("new/PIXEL.DXIL"), desk.counted());
}

#[test]
fn paths_may_be_longer_than_260_characters() {
    let desk = Desk::new();
    let long = vec!["d".repeat(100); 4].join("/");
    desk.copy("pixel.dxil", &format!("{long}/a.dxil"));
    let relative = long.replace('/', "\\");
    let verbatim = format!(r"\\?\{}", on_drive(&desk.path(&long)));
    // The second call replaces the first one's output.
    for input in [format!(r"{relative}\a.dxil"), format!(r"{verbatim}\*.dxil")] {
        desk.exe(COUNT).args([&input, "-o", &format!(r"out\{relative}\")]).succeeds();
        assert_eq!(desk.files("out"), [format!("{long}/a.dxil")]);
        assert_eq!(desk.read(&format!("out/{long}/a.dxil")), desk.counted());
    }
}

#[test]
fn wildcards_expand_in_any_letter_case() {
    let desk = Desk::new();
    for name in ["a.cso", "B.CSO", "c.txt", "[x]/one/d.cso", "[x]/two/e.cso", "[x]/two/ff.cso"] {
        desk.copy("pixel.dxil", name);
    }
    desk.cmd(r"dxil-opt *.cso [x]\*\?.cso -o out").succeeds();
    assert_eq!(desk.files("out"), ["B.CSO", "a.cso", "d.cso", "e.cso"]);
    let stderr = desk.exe("*.dxo -o none").exits_with(2).stderr;
    assert_mentions(&stderr, &["no file matches *.dxo"]);
}

#[test]
fn names_that_differ_in_letter_case_are_one_output() {
    let desk = Desk::new();
    desk.copy("pixel.dxil", "a/é.cso");
    desk.copy("vertex.dxil", "b/É.CSO");
    assert_mentions(&desk.exe("a b -o out").exits_with(2).stderr, &["would both be written"]);
}

#[test]
fn nul_takes_an_output() {
    let desk = Desk::new();
    desk.exe("pixel.dxil -o NUL --report nul").arg(COUNT).succeeds();
    assert_eq!(desk.files(""), ["pixel.dxil", "vertex.dxil"]);
}

#[test]
fn an_output_that_is_held_open_or_read_only_is_explained_and_kept() {
    let desk = Desk::new();
    desk.write("out/a.dxil", "earlier");
    let stderr = desk.cmd(r"dxil-opt pixel.dxil -o out\a.dxil <out\a.dxil").exits_with(1).stderr;
    assert_mentions(&stderr, &[r"cannot write out\a.dxil: another program has the file open"]);

    let mut permissions = fs::metadata(desk.path("out/a.dxil")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(desk.path("out/a.dxil"), permissions).unwrap();
    let stderr = desk.exe(r"pixel.dxil -o out\a.dxil").exits_with(1).stderr;
    assert_mentions(&stderr, &[r"cannot write out\a.dxil: the file is read-only"]);
    assert_eq!(desk.files("out"), ["a.dxil"]);
    assert_eq!(desk.read("out/a.dxil"), b"earlier");
}
