//! Neither a file's name nor a shader can drive the terminal.

use crate::Desk;
use crate::support::{self, Finished, assert_mentions};

const NAME: &str = "a\x1b[2J\r\n\u{9b}\x07.dxil";
const SHOWN: &str = r"a\u001b[2J\u000d\u000a\u009b\u0007.dxil";

/// Both streams of a command, which must hold no control character but line breaks.
#[track_caller]
fn shown_by(command: &mut std::process::Command) -> String {
    let Finished { stdout, stderr } = command.output().unwrap().into();
    let shown = stdout + &stderr;
    assert!(!shown.contains(|each: char| each.is_control() && each != '\n'), "{shown:?}");
    shown
}

#[test]
fn file_names_are_escaped() {
    let desk = Desk::new();
    desk.copy("pixel.dxil", &format!("in/{NAME}"));
    let unwritable = format!("pixel.dxil/{NAME}");
    assert_mentions(&shown_by(desk.dxil_opt("pixel.dxil -o").arg(unwritable)), &[SHOWN]);
    assert_mentions(&shown_by(desk.dxil_opt("").arg(NAME)), &[SHOWN, "cannot read"]);
    assert_mentions(&shown_by(&mut desk.dxil_opt("in --info")), &[SHOWN, "Stage"]);
    assert_mentions(&shown_by(&mut desk.dxil_opt("'--a\x07\r'")), &["unexpected argument"]);

    let report = shown_by(desk.dxil_opt("-disable-output --report -").arg(format!("in/{NAME}")));
    let report: serde_json::Value = serde_json::from_str(&report).unwrap();
    assert_eq!(report["input"], format!("in/{NAME}"));

    let decode = ["pixel-hits", "--width=1", "--height=1", NAME];
    assert_mentions(&shown_by(support::dxil_decode().args(decode)), &[SHOWN]);
    assert_mentions(&shown_by(support::dxil_decode().args(decode).arg(NAME)), &["unexpected"]);
}

#[test]
fn names_in_a_shader_are_escaped() {
    let desk = Desk::new();
    let text = shown_by(&mut desk.dxil_opt("pixel.dxil -S --strip=reflection"));
    let text = text.replace("!\"TEXCOORD\"", r#"!"TEX\1B[2J""#);
    desk.write("named.ll", text.replace("!\"main\"", r#"!"ma\1B[2Jin""#));
    let added = "named.ll -passes=pixel-hit<rt-width=1;num-pixels=1;sv-position-row=9> -o out";
    assert_mentions(&shown_by(&mut desk.dxil_opt(added)), &[r"ma\u001b[2Jin"]);
    assert_mentions(&shown_by(&mut desk.dxil_opt("out --info")), &[r"TEX\u001b[2J"]);
    assert_mentions(&shown_by(&mut desk.dxil_opt("out -S")), &[r"TEX\1B[2J"]);
}
