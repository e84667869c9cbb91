//! What people do to a shader's text by hand simply works, or the error shows the line.

use std::fs;

use dxil_opt::{Pipeline, Settings};

use crate::support::{assert_mentions, convert, hlsl, msdxc, scratch};

/// Our text of the shader, and DXC's.
fn texts(name: &str) -> [String; 2] {
    let container = [hlsl::container("roundtrip/hand_edits.hlsl")];
    let ours = fs::read_to_string(&convert(&container, &["-S"], &scratch(name))[0]).unwrap();
    [ours, msdxc::disassemble(&container).remove(0)]
}

fn assemble(text: &str, passes: &str) -> Result<Vec<u8>, String> {
    let output = Pipeline::parse(passes).unwrap().run(text.as_bytes(), &Settings::default());
    output.map(|it| it.bytes).map_err(|error| error.to_string())
}

/// The line that holds `piece`, and the name of its result.
fn line_with<'a>(text: &'a str, piece: &str) -> (&'a str, &'a str) {
    let line = text.lines().find(|line| line.contains(piece)).unwrap();
    (line, line.split_whitespace().next().unwrap())
}

#[test]
fn edits_need_no_renumbering_rounding_or_declaring() {
    let folder = scratch("hand-edits");
    let mut paths = Vec::new();
    for text in texts("hand-edits-text") {
        let ((root, result), (_, converted)) =
            (line_with(&text, "; Sqrt"), line_with(&text, "uitofp"));
        let ((_, handle), (exit, _)) =
            (line_with(&text, "; CreateHandle("), line_with(&text, "ret void"));
        let deleted =
            text.replace(root, "").replace(&format!("[ {result},"), &format!("[ {converted},"));
        let added = format!(
            "%900 = call %dx.types.ResRet.f16 @dx.op.rawBufferLoad.f16(i32 139, %dx.types.Handle {handle}, i32 0, i32 0, i8 1, i32 2)
             %901 = extractvalue %dx.types.ResRet.f16 %900, 0
             %less = fcmp olt half %901, 2
             call i1 @dx.op.waveAnyTrue(i32 113, i1 %less)
             call void @dx.op.barrier(i32 80, i32 2)\n{exit}"
        );
        let rounded = text.replace("3.000000e+00", "0.1").replace("0xH4500", "1e-1f");
        let unnamed =
            text.replace(root, &format!("call i1 @dx.op.waveIsFirstLane(i32 110)\n{root}"));
        for edited in [deleted, text.replace(exit, &added), rounded, unnamed] {
            paths.push(folder.join(format!("{}.dxil", paths.len())));
            fs::write(paths.last().unwrap(), assemble(&edited, "").unwrap()).unwrap();
        }
    }
    msdxc::assert_valid(&paths);
    for listings in msdxc::disassemble(&paths).chunks(4) {
        assert!(
            !listings[0].contains("Sqrt") && !listings[0].contains("dxil-opt"),
            "{}",
            listings[0]
        );
        assert_mentions(&listings[0], &["= phi float [ %4, %0 ]"]);
        assert_mentions(
            &listings[1],
            &["RawBufferLoad", ", 0xH4000", "WaveAnyTrue", "noduplicate"],
        );
        assert_mentions(&listings[2], &["0x3FB99999A0000000", "half 0xH2E66"]);
        assert_mentions(
            &listings[3],
            &["WaveIsFirstLane", "%6 = call float @dx.op.unary.f32(i32 24, float %4)"],
        );
    }
}

#[test]
fn an_error_shows_the_line_as_it_was_typed() {
    for text in texts("hand-edit-errors") {
        let ((root, _), (conversion, converted)) =
            (line_with(&text, "; Sqrt"), line_with(&text, "uitofp"));
        let error = assemble(&text.replace(conversion, ""), "").unwrap_err();
        let line = text.lines().position(|it| it == root).unwrap() + 1;
        let column = root.rfind(converted).unwrap() + 1;
        let place = format!("line {line}, column {column}: use of undefined value '{converted}'");
        assert_eq!(error, format!("{place}\n{root}\n{:>column$}", "^"));

        let misnamed = root.replace("unary", "unray");
        let error = assemble(&text.replace(root, &misnamed), "").unwrap_err();
        assert_mentions(&error, &["undefined value '@dx.op.unray.f32'", &misnamed]);
        let error = assemble(&text.replace("3.000000e+00", "1.0e39"), "").unwrap_err();
        assert_mentions(&error, &["floating point constant invalid for type"]);

        for newer in ["fneg", "freeze"] {
            let edited = text.replace(root, &format!("{root}\n%new = {newer} float {converted}"));
            assert_mentions(&assemble(&edited, "").unwrap_err(), &[newer, "legalize"]);
            assemble(&edited, "legalize").unwrap();
        }
    }
    let error = assemble("float4 main() : SV_Target { return 1; }", "").unwrap_err();
    assert!(error.starts_with("not a DXIL container, bitcode or .ll text: line 1"), "{error}");
}
