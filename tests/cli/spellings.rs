//! The ways in which users of `opt`, `dxopt` and build systems write one request.

use crate::support::{Run, assert_mentions};
use crate::{COUNT, Desk};

const DXOPT_PASS: &str = "-hlsl-dxil-add-pixel-hit-instrmentation,rt-width=16,num-pixels=64";

#[test]
fn options_take_one_dash_or_two() {
    let desk = Desk::new();
    let expected = desk.counted();
    let pass = "pixel-hit<rt-width=16;num-pixels=64>";
    for (index, arguments) in [
        format!("pixel.dxil --passes={pass} -o OUT"),
        format!("-passes {pass} -o=OUT pixel.dxil"),
        format!("-p {pass} --output OUT -j 1 -verify-each -- pixel.dxil"),
        format!("pixel.dxil -passes=reduce-msaa -passes= -passes={pass} -output=OUT -j=2"),
        "pixel.dxil -pixel-hit,rt-width=16,num-pixels=64 -o OUT -j2".to_owned(),
    ]
    .into_iter()
    .enumerate()
    {
        desk.dxil_opt(&arguments.replace("OUT", &index.to_string())).succeeds();
        assert!(desk.read(&index.to_string()) == expected, "{arguments}");
    }
}

#[test]
fn dxopt_command_lines_work() {
    let desk = Desk::new();
    let text = desk.dxil_opt(&format!("pixel.dxil {DXOPT_PASS} -S")).succeeds().stdout;
    assert_mentions(&text, &["%PIX_CountUAV_Handle = call", "mul i32 %YIndex, 16"]);

    let bookkeeping = "-hlsl-dxilfinalize -viewid-state -strip-dead-prototypes -hlsl-dxilemit";
    let arguments = format!("pixel.dxil -hlsl-dxilload {DXOPT_PASS} {bookkeeping} -S -o=out.ll");
    desk.dxil_opt(&arguments).succeeds();
    assert_eq!(desk.read("out.ll"), text.as_bytes());

    let file = format!("\u{feff}# Overdraw\r\n-opt-mod-passes\r\n\r\n  {DXOPT_PASS} \r\n-S\r\n");
    desk.write("passes.txt", file);
    assert_eq!(desk.dxil_opt("pixel.dxil -pf passes.txt").succeeds().stdout, text);
}

#[test]
fn passes_run_in_the_order_given() {
    let desk = Desk::new();
    let printed = |arguments: String| desk.dxil_opt(&arguments).succeeds().stderr;
    let print = "pixel.dxil -disable-output -passes=print<dxil-resources>";
    assert!(printed(format!("{DXOPT_PASS} {print}")).contains("Class: UAV"));
    let before = printed(format!("{print} {DXOPT_PASS}"));
    assert!(before.contains("Class: SRV") && !before.contains("Class: UAV"));
}

#[test]
fn response_files_are_read_as_editors_save_them() {
    let desk = Desk::new();
    let expected = desk.counted();
    desk.copy("pixel.dxil", r"my shader\1.dxil");
    desk.write("passes.rsp", COUNT);
    let text =
        "\u{feff}\"my shader\\1.dxil\"\r\n\r\n# A comment\r\n  @passes.rsp\t-o 'out put'\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for contents in [text.as_bytes(), &utf16] {
        desk.write("out put", "");
        desk.write("all.rsp", contents);
        desk.dxil_opt("@all.rsp").succeeds();
        assert_eq!(desk.read("out put"), expected);
    }
}

#[test]
fn debugging_options_print_to_stderr_and_change_nothing() {
    let desk = Desk::new();
    let run = |option: &str| {
        let stderr = desk.dxil_opt("pixel.dxil -o out").args([COUNT, option]).succeeds().stderr;
        assert_eq!(desk.read("out"), desk.counted());
        assert_mentions(&stderr, &["pixel-hit"]);
        (stderr.contains("define void @main"), stderr.contains("atomicBinOp"))
    };
    assert_eq!(run("-print-before-all"), (true, false));
    assert_eq!(run("-print-after-all"), (true, true));
    assert_eq!(run("-time-passes"), (false, false));
}

#[test]
fn after_two_dashes_every_argument_is_a_file() {
    let desk = Desk::new();
    desk.copy("pixel.dxil", "@name");
    desk.copy("vertex.dxil", "-O");
    desk.write("options.rsp", "-o listed --\n@name");
    desk.dxil_opt("-o direct -- @name -O").succeeds();
    desk.dxil_opt("@options.rsp -O").succeeds();
    for folder in ["direct", "listed"] {
        assert_eq!(desk.files(folder), ["-O", "@name"]);
    }
}

#[test]
fn minus_one_for_the_position_row_is_the_default() {
    let desk = Desk::new();
    let text = |option: &str| {
        desk.dxil_opt(&format!("pixel.dxil {DXOPT_PASS}{option} -S")).succeeds().stdout
    };
    assert_eq!(text(",sv-position-index=-1"), text(""));
}

#[test]
fn a_pass_that_only_dxc_has_is_named_as_such() {
    let desk = Desk::new();
    let refusal = |pass: &str| desk.dxil_opt(&format!("pixel.dxil {pass}")).exits_with(2).stderr;
    for pass in [
        "-hlsl-dxil-debug-instrumentation,UAVSize=64",
        "-dxil-annotate-with-virtual-regs",
        "-passes=hlsl-dxil-pix-shader-access-instrumentation",
        "-passes=loop-rotate",
    ] {
        let stderr = refusal(pass);
        assert_mentions(&stderr, &["is a pass of DXC that dxil-opt does not have"]);
        assert!(!stderr.contains("did you mean"), "{stderr}");
    }
    for (theirs, ours) in [
        ("-hlsl-dxil-pix-shader-access-instrumentation", "use `track-access`"),
        ("-hlsl-dxil-debug-instrumentation", "use `trace`"),
        ("-hlsl-dxil-pix-dxr-invocations-log", "use `trace`"),
    ] {
        assert_mentions(&refusal(theirs), &[ours]);
    }
    assert!(refusal("-hlsl-dxil-count-cycles").ends_with("pass `hlsl-dxil-count-cycles`\n"));
    assert_mentions(&refusal("-hlsl-dxil-remove-discard"), &["mean `hlsl-dxil-remove-discards`"]);
}

#[test]
fn slashes_spell_options_without_quotes() {
    let desk = Desk::new();
    let pass = "pixel-hit/rt-width=16/num-pixels=64";
    desk.write("passes.txt", format!("{pass},reduce-msaa\r\n"));
    for passes in [&format!("-passes {pass},reduce-msaa"), &format!("-{pass}"), "-pf passes.txt"] {
        desk.shell(&format!("dxil-opt pixel.dxil {passes} -o out.dxil")).succeeds();
        assert_eq!(desk.read("out.dxil"), desk.counted(), "{passes}");
    }
}

#[test]
fn wildcards_that_no_shell_expanded_make_a_batch() {
    let desk = Desk::new();
    desk.copy("pixel.dxil", "[a]/one/x.cso");
    desk.copy("pixel.dxil", "[a]/two/xx.cso");
    desk.dxil_opt("[a]/*/?.cso -o one").succeeds();
    desk.dxil_opt("*.dxil -o both").succeeds();
    assert_eq!(desk.files("one"), ["x.cso"]);
    assert_eq!(desk.files("both"), ["pixel.dxil", "vertex.dxil"]);
    assert!(desk.dxil_opt("*.cso -o none").exits_with(2).stderr.contains("no file matches *.cso"));
}
