//! Windows gets what Linux gets.

use std::path::Path;

use fastrand::Rng;

use crate::support::{self, Run, hlsl};
use crate::{COUNT, Desk, UNPACKED};

const RUNS: [&str; 5] = ["--rewrite", "-S", "-O", COUNT, "-passes=sanitize"];

fn assert_same_outputs(desk: &Desk, inputs: &Path) {
    for (index, run) in RUNS.iter().enumerate() {
        let (linux, windows) = (format!("linux/{index}"), format!("windows/{index}"));
        let expected = desk.dxil_opt("-j2 -o").args([&linux, *run]).arg(inputs).output().unwrap();
        let status = expected.status.code().unwrap();
        desk.exe("-j2 -o").args([&windows, *run]).arg(crate::on_drive(inputs)).exits_with(status);
        println!("{run}: {} files are the same", count_same_files(desk, &linux, &windows));
    }
}

#[track_caller]
fn count_same_files(desk: &Desk, linux: &str, windows: &str) -> usize {
    let files = desk.files(linux);
    assert!(!files.is_empty() && files == desk.files(windows), "{linux} has other files");
    let read = |folder: &str, file: &str| desk.read(&format!("{folder}/{file}"));
    let differing: Vec<_> =
        files.iter().filter(|file| read(linux, file) != read(windows, file)).collect();
    assert!(differing.is_empty(), "{windows} differs in {differing:?}");
    files.len()
}

#[test]
fn the_tests_own_shaders_give_the_same_bytes() {
    let desk = Desk::new();
    for container in hlsl::compile(&hlsl::sources("")) {
        let name = container.file_name().unwrap().display();
        desk.write(&format!("in/{name}"), std::fs::read(&container).unwrap());
    }
    assert_same_outputs(&desk, &desk.path("in"));
}

#[test]
#[ignore = "needs DXIL_CORPUS"]
fn corpus_gives_the_same_bytes() {
    assert_same_outputs(&Desk::new(), &support::corpus_folder());
}

/// Decodes on both systems, into files with these extensions.
fn assert_same_decoding(desk: &Desk, arguments: &str, extensions: &[&str]) {
    let mut linux = support::dxil_decode();
    linux.current_dir(&desk.0);
    let windows = desk.wine(UNPACKED.join("bin/dxil-decode.exe"));
    for (system, mut command) in [("linux", linux), ("windows", windows)] {
        desk.write(&format!("{system}/printed"), "");
        command.args(arguments.split(' '));
        command.args(extensions.iter().map(|extension| format!("-o{system}/out.{extension}")));
        desk.write(&format!("{system}/printed"), command.succeeds().stdout);
    }
    assert_eq!(count_same_files(desk, "linux", "windows"), extensions.len() + 1);
}

fn write_words(desk: &Desk, words: impl IntoIterator<Item = u32>) {
    desk.write("buffer.bin", words.into_iter().flat_map(u32::to_le_bytes).collect::<Vec<_>>());
}

#[test]
fn overdraw_gives_the_same_picture_and_tables() {
    let desk = Desk::new();
    let mut random = Rng::with_seed(3);
    write_words(&desk, (0..320 * 200).map(|_| random.u32(..40)));
    let arguments = "pixel-hits buffer.bin --width 320 --height 200";
    assert_same_decoding(&desk, arguments, &["png", "csv", "json"]);
}

#[test]
fn a_mesh_gives_the_same_scene() {
    const CAPACITY: usize = 4096;
    let desk = Desk::new();
    desk.write("mesh.dxil", std::fs::read(hlsl::container("mesh-output/quad.hlsl")).unwrap());
    let mut random = Rng::with_seed(3);
    let position =
        |index: u32| [3, 0, 0, 0, 0, index % 4, (random.f32() + 0.5).to_bits(), index / 4];
    let mut words: Vec<_> = (0..16).flat_map(position).chain([1, 0, 0, 0, 2, 1, 3]).collect();
    let used = 4 * words.len() as u32;
    words.resize((CAPACITY + (64 << 10)) / 4, 0);
    words[(CAPACITY + (32 << 10)) / 4] = used;
    write_words(&desk, words);
    assert_same_decoding(&desk, "mesh buffer.bin --shader mesh.dxil", &["glb", "obj", "json"]);
}
