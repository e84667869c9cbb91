//! `--rewrite`: into LLVM 16 and out through the transcoder.

use std::fs;
use std::path::{Path, PathBuf};

use dxil_opt::container::{Container, FourCc};

use crate::listing::{self, Extent};
use crate::support::{corpus, scratch};
use crate::{cases, convert};

/// The parts that hold bitcode, or its digest.
const ENCODED_ANEW: [FourCc; 4] = [FourCc::DXIL, FourCc::ILDB, FourCc::STAT, FourCc::HASH];

#[test]
fn cases_come_back_the_same() {
    assert_survive(&cases(), &scratch("rewrite-cases"));
}

#[test]
#[ignore = "needs DXIL_CORPUS"]
fn corpus_comes_back_the_same() {
    assert_survive(&corpus(), &scratch("rewrite-corpus"));
}

/// Rewrites the containers, and requires the same listings and parts of the outputs.
pub fn assert_survive(originals: &[PathBuf], folder: &Path) -> Vec<PathBuf> {
    let outputs = convert(originals, &["--rewrite"], folder);
    listing::assert_same(originals, &outputs, Extent::Container);
    assert_parts_kept(originals, &outputs);
    outputs
}

/// Requires the same parts in the same order and, but for bitcode, with the same bytes.
#[track_caller]
pub fn assert_parts_kept(originals: &[PathBuf], outputs: &[PathBuf]) {
    for (original, output) in originals.iter().zip(outputs) {
        let [before, after] =
            [original, output].map(|path| Container::parse(&fs::read(path).unwrap()).unwrap());
        let names = |container: &Container| -> Vec<_> {
            container.parts().iter().map(|part| part.name).collect()
        };
        assert_eq!(names(&before), names(&after), "{}", output.display());
        for (old, new) in before.parts().iter().zip(after.parts()) {
            let is_kept = old.data == new.data || ENCODED_ANEW.contains(&old.name);
            assert!(is_kept, "{}: {} has changed", output.display(), old.name);
        }
    }
}
