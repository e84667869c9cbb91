//! `reduce-msaa` and `eliminate-output-dynamic` change only the shaders that give them work.

use std::fs;

use crate::support::{convert, corpus, msdxc, scratch};

fn assert_changes_only(pass: &str, has_work: impl Fn(&str) -> bool) {
    let shaders = corpus();
    let outputs = convert(&shaders, &[&format!("-passes={pass}")], &scratch(pass));
    msdxc::assert_valid(&outputs);
    let mut changed = 0;
    for ((shader, output), listing) in
        shaders.iter().zip(&outputs).zip(msdxc::disassemble(&shaders))
    {
        let differs = fs::read(shader).unwrap() != fs::read(output).unwrap();
        assert!(!differs || has_work(&listing), "{} was changed", shader.display());
        changed += usize::from(differs);
    }
    println!("{pass} changed {changed} of {}", shaders.len());
    let again = convert(&outputs, &[&format!("-passes={pass}")], &scratch(format!("{pass}-again")));
    for (once, twice) in outputs.iter().zip(again) {
        assert!(fs::read(once).unwrap() == fs::read(twice).unwrap(), "{}", once.display());
    }
}

#[test]
#[ignore = "needs DXIL_CORPUS"]
fn corpus_without_multisampled_textures_keeps_its_bytes() {
    assert_changes_only("reduce-msaa", |listing| {
        listing.contains("2dMS") || listing.contains("2darrayMS") || listing.contains("Texture2DMS")
    });
}

#[test]
#[ignore = "needs DXIL_CORPUS"]
fn corpus_without_variable_rows_keeps_its_bytes() {
    assert_changes_only("eliminate-output-dynamic", |listing| {
        let stores = listing.lines().filter(|line| line.contains("call void @dx.op.store"));
        stores.filter_map(|line| line.split(", ").nth(2)).any(|row| row.contains('%'))
    });
}
