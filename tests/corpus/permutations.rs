//! A permutation of a real shader is valid, and is what a run with only its values gives.

use std::fs;

use crate::support::{Run, convert, corpus, dxil_opt, files_under, msdxc, scratch};

#[test]
#[ignore = "needs DXIL_CORPUS"]
fn corpus_permutations_equal_single_runs() {
    let shaders = Vec::from_iter(corpus().into_iter().step_by(8));
    let folder = scratch("permutations");
    dxil_opt()
        .args(&shaders)
        .arg("-passes=specialize<b0+0={0x1,0x0}>")
        .arg("-o")
        .arg(&folder)
        .succeeds();
    let alone = convert(&shaders, &["-passes=specialize<b0+0=0x0>"], &scratch("specialized"));
    let mut changed = 0;
    for (shader, alone) in shaders.iter().zip(&alone) {
        let permuted = folder.join(shader.file_name().unwrap()).with_extension("b0+0-0x0.dxil");
        let [shader, alone, bytes] = [shader, alone, &permuted].map(|it| fs::read(it).unwrap());
        assert!(bytes == alone, "{}", permuted.display());
        changed += usize::from(bytes != shader);
    }
    assert!(10 * changed > shaders.len(), "only {changed} read their first constant");
    msdxc::assert_valid(&files_under(&folder, "dxil"));
}

#[test]
#[ignore = "needs DXIL_CORPUS"]
fn corpus_takes_forced_marks_and_shifted_registers() {
    let passes =
        "-passes=force-non-uniform,rebind<from=t*:0;to=t16:99;u-shift=7;b-shift=1;s-shift=2>";
    msdxc::assert_valid(&convert(&corpus(), &[passes], &scratch("shifted")));
}
