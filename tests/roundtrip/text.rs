//! Text as input: our own, DXC's and `opt`'s, however an editor has saved it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use dxil_opt::{Pipeline, Settings};

use crate::listing::{self, Extent};
use crate::rewrite::assert_parts_kept;
use crate::support::{Run, corpus, hlsl, msdxc, scratch};
use crate::{cases, convert, counterpart};

#[test]
fn cases_come_back_from_our_text() {
    assert_survive_our_text(&cases(), &scratch("our-text-cases"));
}

#[test]
#[ignore = "needs DXIL_CORPUS"]
fn corpus_comes_back_from_our_text() {
    assert_survive_our_text(&corpus(), &scratch("our-text-corpus"));
}

#[test]
fn cases_come_back_from_dxc_text() {
    assert_survive_dxc_text(&cases(), &scratch("dxc-text-cases"));
}

#[test]
#[ignore = "needs DXIL_CORPUS"]
fn corpus_comes_back_from_dxc_text() {
    assert_survive_dxc_text(&corpus(), &scratch("dxc-text-corpus"));
}

#[test]
fn cases_come_back_from_stock_opt() {
    assert_survive_stock_opt(&cases(), &scratch("stock-opt-cases"));
}

#[test]
fn how_an_editor_saves_the_text_does_not_matter() {
    let container = hlsl::container("roundtrip/debug_embedded.hlsl");
    let ours = convert(std::slice::from_ref(&container), &["-S"], &scratch("saved-text"));
    let assemble = |bytes: &[u8]| Pipeline::default().run(bytes, &Settings::default());
    for text in [fs::read_to_string(&ours[0]).unwrap(), msdxc::disassemble(&[container]).remove(0)]
    {
        let expected = assemble(text.as_bytes()).unwrap();
        for (way, bytes) in ways_to_save(&text) {
            let output = assemble(&bytes).unwrap_or_else(|error| panic!("{way}: {error}"));
            assert!(output == expected, "{way}");
        }
    }
}

#[test]
fn a_syntax_error_keeps_its_place_however_the_text_is_saved() {
    // The fields that are rewritten for LLVM 16 come before the fault, and `é` takes two bytes.
    let text = "\n!0 = !DISubprogram(name: \"é\", isDefinition: true, function: null, lines: 3)\n";
    for (way, bytes) in ways_to_save(text) {
        let error = Pipeline::default().run(&bytes, &Settings::default()).unwrap_err().to_string();
        let place = "line 2, column 67: invalid field 'lines'";
        assert_eq!(error, format!("{place}\n{}\n{:>67}", text.trim(), "^"), "{way}");
    }
}

fn ways_to_save(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let windows = text.replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    vec![
        ("CRLF", windows.clone().into()),
        ("byte-order mark", marked.clone().into()),
        ("UTF-16LE", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16BE", marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("no last line break", text.trim_end().into()),
        ("trailing blanks", (text.replace('\n', " \t\n") + "\n\n").into()),
    ]
}

/// `-S` and back loses nothing.
pub fn assert_survive_our_text(originals: &[PathBuf], folder: &Path) {
    let texts = convert(originals, &["-S"], &folder.join("text"));
    let outputs = convert(&texts, &[], &folder.join("back"));
    listing::assert_same(originals, &outputs, Extent::Container);
    assert_parts_kept(originals, &outputs);
}

/// DXC's disassembly gives the same module; it holds no other part.
pub fn assert_survive_dxc_text(originals: &[PathBuf], folder: &Path) {
    let texts: Vec<_> = originals.iter().map(|path| counterpart(path, folder, "ll")).collect();
    for (path, listing) in texts.iter().zip(msdxc::disassemble(originals)) {
        fs::write(path, listing).unwrap();
    }
    listing::assert_same(originals, &convert(&texts, &[], &folder.join("back")), Extent::Module);
}

/// Stock `opt` keeps all that our text holds, whether it writes text or bitcode.
pub fn assert_survive_stock_opt(originals: &[PathBuf], folder: &Path) {
    let texts = convert(originals, &["-S"], folder);
    for (extension, flags) in [("opt.ll", &["-S"][..]), ("opt.bc", &[])] {
        let through_opt = |text: &PathBuf| {
            let output = text.with_extension(extension);
            let mut opt = Command::new("opt-16");
            opt.arg("-opaque-pointers=0").args(flags).arg(text).arg("-o").arg(&output);
            assert_eq!(opt.succeeds().stderr, "");
            output
        };
        let inputs: Vec<_> = texts.iter().map(through_opt).collect();
        let outputs = convert(&inputs, &[], &folder.join(extension));
        listing::assert_same(originals, &outputs, Extent::Container);
        assert_parts_kept(originals, &outputs);
    }
}
