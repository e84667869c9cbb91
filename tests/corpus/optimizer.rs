//! LLVM's passes leave every shader valid, and `-O` leaves less code.

use std::fs;
use std::path::PathBuf;

use crate::support::{self, convert, corpus, hlsl, instruction_count, msdxc, scratch};

const LLVM_PASSES: &str =
    "sccp,simplifycfg,adce,early-cse,gvn,instsimplify,mem2reg,sroa,loop-unroll,instcombine";

fn counts(shaders: &[PathBuf]) -> Vec<usize> {
    msdxc::disassemble(shaders).iter().map(|listing| instruction_count(listing)).collect()
}

fn assert_each_pass_validates(test: &str, shaders: &[PathBuf]) {
    for pass in LLVM_PASSES.split(',') {
        let folder = scratch(format!("{test}-{pass}"));
        msdxc::assert_valid(&convert(shaders, &[&format!("-passes={pass}")], &folder));
    }
}

/// The instructions of each shader before and after `-O`.
fn optimise(test: &str, shaders: &[PathBuf]) -> (Vec<usize>, Vec<usize>) {
    let outputs = convert(shaders, &["-O"], &scratch(test));
    msdxc::assert_valid(&outputs);
    let (before, after) = (counts(shaders), counts(&outputs));
    println!(
        "{test}: {} instructions became {}",
        before.iter().sum::<usize>(),
        after.iter().sum::<usize>()
    );
    (before, after)
}

/// Our cases for the passes, compiled without DXC's optimiser.
fn unoptimised_cases(test: &str, flags: &str) -> Vec<PathBuf> {
    let folder = scratch(format!("{test}-sources"));
    let groups = ["pixel-hit", "reduce-msaa", "eliminate-output-dynamic", "resources", "roundtrip"];
    let copy = |(number, source): (usize, PathBuf)| {
        let (arguments, text) =
            (hlsl::dxc_arguments(&source).unwrap(), fs::read_to_string(&source).unwrap());
        let copy = folder.join(format!("{number}-{}", source.file_name().unwrap().display()));
        fs::write(&copy, format!("// dxc: {arguments} {flags}\n{text}")).unwrap();
        copy
    };
    hlsl::compile(&Vec::from_iter(groups.into_iter().flat_map(hlsl::sources).enumerate().map(copy)))
}

#[test]
#[ignore = "needs DXIL_CORPUS"]
fn corpus_validates_after_each_pass() {
    assert_each_pass_validates("corpus", &corpus());
}

#[test]
#[ignore = "needs DXIL_CORPUS"]
fn corpus_does_not_grow() {
    let shaders = corpus();
    let (before, after) = optimise("corpus", &shaders);
    for ((shader, before), after) in shaders.iter().zip(before).zip(after) {
        assert!(after <= before, "{} grew from {before} to {after}", shader.display());
    }
}

#[test]
fn unoptimised_shaders_shrink() {
    let (before, after) = optimise("unoptimised", &unoptimised_cases("shrink", "-Od"));
    assert!(before.iter().zip(&after).all(|(before, after)| after <= before));
    assert!(after.iter().sum::<usize>() < before.iter().sum());
}

#[test]
fn debug_builds_validate_and_keep_their_lines() {
    let shaders = unoptimised_cases("debug", "-Od -Zi -Qembed_debug");
    assert_each_pass_validates("debug", &shaders);
    let outputs = convert(&shaders, &["-O"], &scratch("debug"));
    msdxc::assert_valid(&outputs);
    for listing in msdxc::disassemble(&outputs) {
        support::assert_mentions(&listing, &["!dx.source.contents", "ret void, !dbg"]);
    }
}
