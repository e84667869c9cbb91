//! When the command line validates, and what it then says.

use crate::support::desk::Desk;
use crate::support::{Run, assert_mentions};
use crate::{PIXEL, edited};

/// Has `bad.ll`, and `bad.bc` and `bad.dxil` made from it.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("bad.ll", edited(PIXEL, "(i32 13,", "(i32 999,"));
    desk.dxil_opt("bad.ll --no-validate -o bad.dxil").succeeds();
    desk.dxil_opt("bad.ll --no-validate --emit-bitcode -o bad.bc").succeeds();
    desk
}

const FAULT: [&str; 2] = ["no operation 999 [opcode]", "in `main`: %sine = call float"];

#[test]
fn text_and_bitcode_are_validated_by_default_and_containers_on_request() {
    let desk = desk();
    for arguments in [
        "bad.ll",
        "bad.ll -S",
        "bad.bc",
        "bad.ll --no-validate --validate",
        "bad.dxil --validate",
        "bad.dxil --validate --rewrite",
        "bad.dxil --validate --info",
        "bad.dxil -passes=verify",
        "bad.dxil -passes=remove-discards -verify-each",
    ] {
        let stderr = desk.dxil_opt(arguments).args(["-o", "out"]).exits_with(1).stderr;
        assert_mentions(&stderr, &FAULT);
        assert!(!desk.path("out").exists(), "{arguments}");
    }
    for arguments in
        ["bad.dxil --rewrite", "bad.ll -passes=remove-discards -verify-each --no-validate"]
    {
        desk.dxil_opt(arguments).args(["-o", "out"]).succeeds();
    }
}

#[test]
fn validating_does_not_change_the_output() {
    let desk = Desk::new();
    desk.write("good.ll", PIXEL);
    for arguments in [
        "good.ll",
        "pixel.dxil",
        "pixel.dxil -O",
        "vertex.dxil --rewrite",
        "vertex.dxil -passes=sanitize -S",
    ] {
        desk.dxil_opt(arguments).args(["--no-validate", "-o", "plain"]).succeeds();
        desk.dxil_opt(arguments).args(["--validate", "-verify-each", "-o", "checked"]).succeeds();
        assert!(desk.read("plain") == desk.read("checked"), "{arguments}");
    }
}

#[test]
fn a_batch_needs_no_output_and_reports_each_fault() {
    let desk = desk();
    // The pass does not serve the faulty shader, which is checked all the same.
    for passes in ["", "-passes=mesh-output"] {
        desk.dxil_opt(&format!("--validate bad.dxil vertex.dxil --report report {passes}"))
            .exits_with(1);
        let [bad, good] = &desk.report("report")[..] else { panic!("two lines") };
        assert!(bad["status"] == "failed" && good["status"] != "failed");
        let fault = &bad["diagnostics"][0];
        assert_eq!([&fault["name"], &fault["place"]["function"]], ["opcode", "main"]);
        assert_mentions(fault["place"]["instruction"].as_str().unwrap(), &["i32 999"]);
    }
}

#[test]
fn the_result_is_checked_and_verify_checks_where_it_stands() {
    let desk = Desk::new();
    desk.write("odd.ll", edited(PIXEL, "fadd float %old, %sine", "fneg float %sine"));
    desk.dxil_opt("odd.ll -passes=legalize,verify -o out").succeeds();
    let stderr = desk.dxil_opt("odd.ll -passes=verify,legalize -o out").exits_with(1).stderr;
    assert_mentions(&stderr, &["verify: DXIL has no `fneg`"]);
    let stderr =
        desk.dxil_opt("vertex.dxil -passes=remove-discards,verify -o out").exits_with(1).stderr;
    assert_mentions(&stderr, &["serves pixel shaders"]);
}

#[test]
fn a_module_for_the_linker_alone_is_only_checked_on_request() {
    let desk = Desk::new();
    desk.write("linked.ll", edited(PIXEL, "!1 = !{i32 1, i32 8}", "!1 = !{i32 0, i32 0}"));
    desk.dxil_opt("linked.ll -passes=verify -o out").succeeds();
    let stderr = desk.dxil_opt("linked.ll --validate -o out").exits_with(1).stderr;
    assert_mentions(&stderr, &["no validator", "!dx.valver"]);
}

#[test]
fn debug_info_gives_the_source_line() {
    let desk = Desk::new();
    let build = crate::support::hlsl::container("validation/lines.hlsl");
    let text = desk.dxil_opt("-S").arg(build).succeeds().stdout;
    desk.write("bad.ll", edited(&text, "(i32 13,", "(i32 999,"));
    desk.dxil_opt("bad.ll --no-validate -o bad.dxil").succeeds();
    for input in ["bad.ll", "bad.dxil"] {
        let stderr = desk.dxil_opt("--validate -disable-output").arg(input).exits_with(1).stderr;
        assert_mentions(&stderr, &["lines.hlsl:3:10: there is no operation 999"]);
    }
}
