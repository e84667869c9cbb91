//! LLVM reads our debug output without touching freed memory, as Valgrind sees it.

use std::process::Command;
use std::{env, fs};

use dxil_opt::bitcode::stream::{Block, Writer};
use dxil_opt::container::{Container, FourCc};
use dxil_opt::inkwell::context::Context;
use dxil_opt::llvm::io;

use crate::convert;
use crate::support::{Run, assert_mentions, files_under, hlsl, scratch};

/// Set for the run under Valgrind, to a folder of bitcode.
const FOLDER: &str = "DXIL_READ_UNDER_VALGRIND";

/// This program is the reader, since Valgrind cannot see into the allocator of `dxil-opt`.
#[test]
fn valgrind_finds_no_invalid_access_in_reading_debug_output() {
    if let Some(folder) = env::var_os(FOLDER) {
        for file in files_under(folder.as_ref(), "bc") {
            let context = Context::create();
            let module = io::read_bitcode(&context, &fs::read(file).unwrap(), &mut Vec::new());
            let text = module.unwrap().to_string();
            let subprogram = text.lines().find(|line| line.contains("DISubprogram(name: \"main\""));
            assert_mentions(subprogram.unwrap(), &["unit: !"]);
        }
        return;
    }
    let folder = scratch("valgrind");
    let build = [hlsl::container("roundtrip/debug_embedded.hlsl")];
    let output = fs::read(&convert(&build, &["--rewrite"], &folder)[0]).unwrap();
    let output = Container::parse(&output).unwrap();
    fs::write(folder.join("ours.bc"), output.program(FourCc::ILDB).unwrap().bitcode).unwrap();
    fs::write(folder.join("forward.bc"), unit_before_its_subprograms()).unwrap();

    let test = std::thread::current().name().unwrap().to_owned();
    let mut valgrind = Command::new("valgrind");
    valgrind.args(["--quiet", "--error-exitcode=9", "--undef-value-errors=no"]);
    valgrind.arg(env::current_exe().unwrap()).args(["--exact", &test]).env(FOLDER, folder);
    assert_mentions(&valgrind.succeeds().stdout, &["1 passed"]);
}

/// Debug info in the order that version 0.1.0 wrote, where the compile unit refers forward.
fn unit_before_its_subprograms() -> Vec<u8> {
    let spell = |text: &str| text.bytes().map(u64::from).collect::<Vec<_>>();
    let mut writer = Writer::default();
    writer.enter(Block { id: 8, abbreviations: &[] });
    writer.record(1, &[1]);
    writer.enter(Block { id: 15, abbreviations: &[] });
    writer.record(1, &spell("main"));
    // The unit, a subprogram, and the list of it.
    writer.record(20, &[1, 4, 0, 0, 0, 0, 0, 0, 1, 0, 0, 4, 0, 0, 0]);
    writer.record(21, &[0, 0, 1, 0, 0, 1, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    writer.record(3, &[3]);
    writer.record(4, &spell("llvm.dbg.cu"));
    writer.record(10, &[1]);
    writer.finish()
}
