//! Where one input's output goes, and what happens when it cannot.

#[cfg(unix)]
use std::fs::{self, Permissions};
#[cfg(unix)]
use std::os::unix::fs::{PermissionsExt, symlink};

use dxil_opt::container::{Container, FourCc};

use crate::support::{Run, assert_mentions, msdxc};
use crate::{COUNT, Desk};

#[test]
fn with_nothing_to_do_the_output_is_the_input() {
    let desk = Desk::new();
    let stderr = desk.dxil_opt("pixel.dxil -passes=reduce-msaa -o out.dxil").succeeds().stderr;
    assert_eq!((desk.read("out.dxil"), stderr), (desk.read("pixel.dxil"), String::new()));
}

#[test]
fn standard_input_and_output_carry_containers() {
    let desk = Desk::new();
    desk.shell(&format!("cat pixel.dxil | dxil-opt '{COUNT}' | dxil-opt - -o - >out.dxil"))
        .succeeds();
    assert_eq!(desk.read("out.dxil"), desk.counted());
}

#[test]
fn text_and_bitcode_come_back_as_valid_containers() {
    let desk = Desk::new();
    desk.dxil_opt("pixel.dxil -S -o text.ll").succeeds();
    desk.dxil_opt("pixel.dxil --emit-bitcode -o bitcode.bc").succeeds();
    assert!(desk.read("bitcode.bc").starts_with(b"BC\xc0\xde"));
    desk.dxil_opt("text.ll bitcode.bc -o out").arg(COUNT).succeeds();
    msdxc::assert_valid(&[desk.path("out/text.dxil"), desk.path("out/bitcode.dxil")]);
}

#[test]
fn strip_removes_what_it_lists() {
    let desk = Desk::new();
    desk.dxil_opt("pixel.dxil --strip=Reflection,debug -strip root-signature -o out.dxil")
        .succeeds();
    let has = |file, part| Container::parse(&desk.read(file)).unwrap().part(part).is_some();
    for part in [FourCc::STAT, FourCc::RTS0] {
        assert!(has("pixel.dxil", part) && !has("out.dxil", part), "{part}");
    }
    msdxc::assert_valid(&[desk.path("out.dxil")]);
}

#[test]
fn disable_output_writes_only_the_report() {
    let desk = Desk::new();
    let mut command = desk.dxil_opt("pixel.dxil -disable-output -o out.dxil --report -");
    let stdout = command.arg(COUNT).succeeds().stdout;
    assert_eq!(serde_json::from_str::<serde_json::Value>(&stdout).unwrap()["status"], "changed");
    assert_eq!(desk.files(""), ["pixel.dxil", "vertex.dxil"]);
}

#[test]
fn one_input_can_go_into_a_folder() {
    let desk = Desk::new();
    desk.dxil_opt("pixel.dxil -o new/folder/").succeeds();
    desk.dxil_opt("vertex.dxil -o new/folder").succeeds();
    assert_eq!(desk.files("new"), ["folder/pixel.dxil", "folder/vertex.dxil"]);
}

#[test]
#[cfg(unix)]
fn writing_over_the_input_keeps_its_link_and_permissions() {
    let desk = Desk::new();
    let expected = desk.counted();
    fs::set_permissions(desk.path("pixel.dxil"), Permissions::from_mode(0o640)).unwrap();
    symlink("pixel.dxil", desk.path("link.dxil")).unwrap();
    desk.dxil_opt("link.dxil -o link.dxil").arg(COUNT).succeeds();
    assert_eq!(desk.read("pixel.dxil"), expected);
    assert!(desk.path("link.dxil").is_symlink());
    assert_eq!(fs::metadata(desk.path("pixel.dxil")).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
#[cfg(unix)]
fn a_full_disk_is_an_error() {
    let desk = Desk::new();
    for script in
        ["dxil-opt pixel.dxil -S >/dev/full", "dxil-opt pixel.dxil -o out --report - >/dev/full"]
    {
        let stderr = desk.shell(script).exits_with(1).stderr;
        assert_mentions(&stderr, &["cannot write to standard output: No space left"]);
    }
}

#[test]
#[cfg(unix)]
fn a_write_that_breaks_off_leaves_the_old_file() {
    let desk = Desk::new();
    desk.write("out/pixel.dxil", "earlier");
    let script = "trap '' XFSZ; ulimit -f 1; dxil-opt pixel.dxil vertex.dxil -o out";
    let stderr = desk.shell(script).exits_with(1).stderr;
    assert_mentions(&stderr, &["cannot write out/pixel.dxil: File too large", "2 failed"]);
    assert_eq!(desk.files("out"), ["pixel.dxil"]);
    assert_eq!(desk.read("out/pixel.dxil"), b"earlier");
}

#[test]
#[cfg(unix)]
fn an_unwritable_folder_is_an_error() {
    let desk = Desk::new();
    desk.shell("mkdir -m 555 locked").succeeds();
    // Root would write there all the same, so it gives up that right.
    let run = |arguments: &str| {
        let modest = "((EUID)) || set -- setpriv --bounding-set=-dac_override";
        desk.shell(&format!("{modest}; \"$@\" dxil-opt {arguments}")).exits_with(1).stderr
    };
    let stderr = run("pixel.dxil -o locked/out.dxil");
    assert_mentions(&stderr, &["cannot write locked/out.dxil: Permission denied"]);
    let stderr = run("pixel.dxil vertex.dxil -o locked/out");
    assert_mentions(&stderr, &["cannot create the folder locked/out: Permission denied"]);
}

#[test]
fn a_reader_that_stops_early_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(Desk::new().dxil_opt("pixel.dxil -S").stdout(writer).succeeds().stderr, "");
}

#[test]
#[cfg(unix)]
fn a_name_for_an_open_stream_continues_the_stream() {
    let desk = Desk::new();
    let text = desk.dxil_opt("pixel.dxil -S").succeeds().stdout;
    let report = desk.dxil_opt("pixel.dxil -disable-output --report -").succeeds().stdout;
    symlink("/dev/stdout", desk.path("link")).unwrap();
    for (arguments, added) in [
        ("-S -o /dev/stdout >>log", &text),
        ("-S -o link >>log", &text),
        ("-S -o /proc/self/fd/2 2>>log", &text),
        ("-S -o /dev/fd/7 7>>log", &text),
        ("-disable-output --report /dev/stdout >>log", &report),
        ("-disable-output --report /dev/stderr 2>>log", &report),
    ] {
        desk.write("log", "before\n");
        desk.shell(&format!("dxil-opt pixel.dxil {arguments}")).succeeds();
        assert_eq!(desk.read("log"), format!("before\n{added}").as_bytes(), "{arguments}");
    }
    desk.shell("{ echo a; dxil-opt pixel.dxil -S -o /dev/stdout; echo b; } >log").succeeds();
    assert_eq!(desk.read("log"), format!("a\n{text}b\n").as_bytes());

    let stderr = desk.dxil_opt("pixel.dxil --report /dev/stdout").exits_with(2).stderr;
    assert_mentions(&stderr, &["cannot both go to standard output"]);
    desk.dxil_opt("pixel.dxil -o /dev/null --report /dev/null").succeeds();
}

#[test]
#[cfg(unix)]
fn a_link_to_a_file_that_is_not_there_yet_is_followed() {
    let desk = Desk::new();
    symlink("real.dxil", desk.path("link.dxil")).unwrap();
    desk.dxil_opt("pixel.dxil -o link.dxil").succeeds();
    assert_eq!(desk.read("real.dxil"), desk.read("pixel.dxil"));
}

#[test]
fn the_report_gives_the_binding_that_a_buffer_ends_up_with() {
    let desk = Desk::new();
    for (passes, register, space) in [
        ("check-nan,rebind<from=u0:65000;to=u3:7>", 3, 7),
        ("check-nan<space=4>,rebind<space-offset=100>,rebind<from=space104;to=space9>", 0, 9),
        ("check-nan<space=0>,rebind<from=t0:0;to=t5:1>", 0, 0),
    ] {
        desk.dxil_opt("pixel.dxil -o out --report report -passes").arg(passes).succeeds();
        let buffer = &desk.report("report")[0]["instrumentation"][0];
        assert_eq!(buffer["binding"], format!("u{register}, space{space}"), "{passes}");
        assert!(buffer["register"] == register && buffer["space"] == space, "{buffer}");
    }
}
