//! What the archive holds, and C programs built against it alone.

use std::fs;
use std::process::Command;

use crate::support::{Run, assert_mentions, msdxc, repository};
use crate::{COUNT, Desk, UNPACKED};

#[test]
fn nothing_needs_a_dll_that_windows_lacks() {
    const IN_WINDOWS: [&str; 13] = [
        "advapi32",
        "api-ms-win-core-synch-l1-2-0",
        "bcrypt",
        "bcryptprimitives",
        "kernel32",
        "msvcrt",
        "ntdll",
        "ole32",
        "psapi",
        "shell32",
        "user32",
        "userenv",
        "ws2_32",
    ];
    for file in ["dxil-opt.exe", "dxil-decode.exe", "dxil_opt.dll"] {
        let mut objdump = Command::new("x86_64-w64-mingw32-objdump");
        let headers = objdump.arg("-p").arg(UNPACKED.join("bin").join(file)).succeeds().stdout;
        let headers = headers.to_lowercase();
        let imported: Vec<_> =
            headers.lines().filter_map(|line| line.trim().strip_prefix("dll name: ")).collect();
        assert!(imported.contains(&"kernel32.dll"), "{file}: {imported:?}");
        for name in imported {
            assert!(IN_WINDOWS.contains(&name.trim_end_matches(".dll")), "{file} needs {name}");
        }
    }
}

#[test]
fn it_has_the_cmake_module_the_manual_and_the_licenses() {
    for (file, words) in [
        ("README.txt", env!("CARGO_PKG_VERSION")),
        ("LICENSE.txt", "MIT"),
        ("cmake/DxilOpt.cmake", "function(dxil_opt"),
        ("docs/windows.md", "PowerShell"),
        ("licenses/crates.txt", "inkwell-"),
        ("licenses/llvm-16-dev.txt", "LLVM Exceptions"),
        ("licenses/mingw-w64-common.txt", "winpthreads"),
        ("licenses/gcc-mingw-w64-base.txt", "GCC Runtime Library Exception"),
    ] {
        let text = fs::read_to_string(UNPACKED.join(file)).expect(file);
        assert!(text.contains(words), "`{words}` is not in {file}");
    }
}

/// Builds the example with MinGW, and with the 1 MiB of stack that Microsoft's linker gives.
fn example(desk: &Desk) -> Command {
    let mut gcc = Command::new("x86_64-w64-mingw32-gcc-posix");
    gcc.args(["-std=c99", "-Wall", "-Werror", "-Wl,--stack,1048576", "-I"]);
    gcc.arg(UNPACKED.join("include")).arg(repository("examples/c/instrument.c"));
    gcc.arg(UNPACKED.join("lib/dxil_opt.lib")).arg("-o").arg(desk.path("c.exe")).succeeds();
    desk.wine(desk.path("c.exe"))
}

#[test]
fn a_c_program_instruments_a_shader() {
    let desk = Desk::new();
    let pipeline = COUNT.trim_start_matches("-passes=");
    let report = example(&desk).args(["pixel.dxil", "out.dxil", pipeline]).succeeds().stdout;
    assert_mentions(&report, &["u0, space65000"]);
    assert_eq!(desk.read("out.dxil"), desk.counted());
    msdxc::assert_valid(&[desk.path("out.dxil")]);
}

#[test]
fn the_library_and_the_decoder_do_not_use_the_callers_stack() {
    let desk = Desk::new();
    desk.write_nested("deep.ll", 50_000);
    example(&desk).args(["deep.ll", "out.dxil", ""]).succeeds();
    desk.dxil_opt("deep.ll -o expected.dxil").succeeds();
    assert_eq!(desk.read("out.dxil"), desk.read("expected.dxil"));

    desk.write("nans.bin", [0; 4096]);
    let mut decode = desk.wine(UNPACKED.join("bin/dxil-decode.exe"));
    // It comes to the buffer only after it has read the shader.
    let stderr = decode.args(["nans", "nans.bin", "--shader", "deep.ll"]).exits_with(1).stderr;
    assert_mentions(&stderr, &["nans.bin", "the header is blank"]);
}

/// LLVM's counterparts of `cl` and `link` stand in for them; the program needs no C library.
#[test]
fn the_import_library_serves_microsofts_tools() {
    let desk = Desk::new();
    desk.write(
        "msvc.c",
        "#include <dxil_opt.h>\n\
         int start(void) { return 40 - dxil_opt_result_status(dxil_opt_run(0, 0, \"\", 0)); }\n",
    );
    let mut cl = Command::new("clang-16");
    cl.current_dir(&desk.0).args(["--driver-mode=cl", "/c", "/Zl", "msvc.c", "/I"]);
    cl.arg(UNPACKED.join("include")).succeeds();
    let mut link = Command::new("lld-link-16");
    link.current_dir(&desk.0).args(["/entry:start", "/subsystem:console", "msvc.obj"]);
    link.arg(UNPACKED.join("lib/dxil_opt.lib")).succeeds();
    desk.wine(desk.path("msvc.exe")).exits_with(43);
}

#[test]
fn git_for_windows_checks_out_the_same_bytes() {
    let desk = Desk::new();
    let mut git = Command::new("git");
    git.current_dir(repository("")).args(["-c", "core.autocrlf=true", "checkout-index", "--all"]);
    git.arg(format!("--prefix={}/", desk.path("checkout").display())).succeeds();
    let mut files = desk.files("checkout");
    assert!(files.contains(&"scripts/test".to_owned()));
    files.retain(|file| !file.ends_with(".png"));
    for file in files {
        assert!(!desk.read(&format!("checkout/{file}")).contains(&b'\r'), "{file}");
    }
}
