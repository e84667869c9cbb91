//! The programs are correct, so `sanitize` finds nothing undefined and changes no result.

use std::fs;
use std::path::{Path, PathBuf};

use dxil_opt::capture::log::{Decoded, Harm, Manifest};
use fastrand::Rng;

use crate::program::{Licence, Program};
use crate::trial::Trial;
use crate::variant::Variant;

fn variants(_: &Program, rng: &mut Rng) -> Vec<Variant> {
    let more = ["", "", ",optimize", ",check-nan<log;reaching>"][rng.usize(..4)];
    let passes = format!("-passes=sanitize<size=1048576>{more}");
    vec![Variant {
        buffers: vec![("u0:65001", 1 << 20)],
        inspect: Some(has_nothing_undefined),
        ..Variant::new("sanitize", &[&passes, "--manifest=%o.jsonl"])
    }]
}

fn has_nothing_undefined(shader: &Path, buffers: &[PathBuf]) -> Result<(), String> {
    let mut manifest = Manifest::default();
    assert_eq!(manifest.read(&fs::read(shader.with_extension("dxil.jsonl")).unwrap()), None);
    let decoded = Decoded::new(&fs::read(&buffers[0]).unwrap(), &manifest).unwrap();
    let is_clean = decoded.findings.iter().all(|finding| finding.harm == Harm::Defined);
    if is_clean && decoded.errors.is_empty() {
        Ok(())
    } else {
        Err(format!("{decoded}{:?}", decoded.errors))
    }
}

#[test]
fn correct_programs_give_no_finding_of_an_undefined_access() {
    Trial { name: "sanitize", seeds: 0..6, licence: Licence::None, variants }.run();
}
