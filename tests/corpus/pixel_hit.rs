//! `pixel-hit` counts on every exit, and loses nothing.

use std::path::PathBuf;

use dxil_opt::container::FourCc;
use dxil_opt::container::root_signature::{Flags, ParameterKind, Visibility};
use dxil_opt::dxil::Stage;

use crate::support::{convert, corpus, hlsl, msdxc, scratch};
use crate::{container, root_signature};

const COUNT: &str = "-passes=pixel-hit<rt-width=1920;num-pixels=2073600>";

fn pixel_shaders() -> Vec<PathBuf> {
    let stage = |path: &PathBuf| container(path).program(FourCc::DXIL).unwrap().shader_kind;
    let shaders: Vec<_> =
        corpus().into_iter().filter(|it| stage(it) == Stage::Pixel as u16).collect();
    println!("{} pixel shaders", shaders.len());
    assert!(!shaders.is_empty());
    shaders
}

/// Whether each block that returns is entered only by the bounds check and the counting block.
fn counts_on_every_exit(text: &str, atomics: usize) -> bool {
    let blocks: Vec<_> = text.split("\n\n").collect();
    let exits = blocks.windows(2).filter(|pair| pair[1].contains("  ret void"));
    let counts = |pair: &[&str]| {
        let returns_at_once = pair[1].lines().nth(1).is_some_and(|it| it.contains("ret void"));
        returns_at_once && pair[0].matches("call i32 @dx.op.atomicBinOp.i32(").count() == atomics
    };
    let verdicts: Vec<_> = exits.map(counts).collect();
    !verdicts.is_empty() && verdicts.iter().all(|&it| it)
}

#[test]
#[ignore = "needs DXIL_CORPUS"]
fn corpus_validates_and_counts_on_every_exit() {
    let shaders = pixel_shaders();
    for name in ["pixel-hit", "hlsl-dxil-add-pixel-hit-instrmentation"] {
        for (cost, atomics) in [("no-add-pixel-cost", 1), ("add-pixel-cost", 2)] {
            let passes = format!("-passes={name}<rt-width=1920;num-pixels=2073600;{cost}>");
            let outputs = convert(&shaders, &[&passes], &scratch(format!("{name}-{cost}")));
            msdxc::assert_valid(&outputs);
            for (output, listing) in outputs.iter().zip(msdxc::disassemble(&outputs)) {
                assert!(counts_on_every_exit(&listing, atomics), "{}", output.display());
            }
        }
    }
    assert!(!counts_on_every_exit(&msdxc::disassemble(&shaders[..1])[0], 1));
}

#[test]
#[ignore = "needs DXIL_CORPUS"]
fn corpus_root_signatures_gain_the_buffer() {
    let shaders: Vec<_> =
        pixel_shaders().into_iter().filter(|it| root_signature(it).is_some()).collect();
    println!("{} with a root signature", shaders.len());
    for (shader, output) in shaders.iter().zip(convert(&shaders, &[COUNT], &scratch("extended"))) {
        let (old, mut new) = (root_signature(shader).unwrap(), root_signature(&output).unwrap());
        let added = new.parameters.pop().unwrap();
        assert!(
            matches!(added.kind, ParameterKind::Uav(at) if (at.register, at.space) == (0, 65000))
        );
        assert!(matches!(added.visibility, Visibility::Pixel | Visibility::All));
        new.flags |= old.flags & Flags::DENY_PIXEL_SHADER_ROOT_ACCESS;
        assert_eq!(new, old, "{}", shader.display());
    }
}

#[test]
fn only_the_pixel_stage_is_allowed_root_access_again() {
    let denied = [hlsl::container("pixel-hit/root_signature_denied.hlsl")];
    let before = root_signature(&denied[0]).unwrap().flags;
    let after = root_signature(&convert(&denied, &[COUNT], &scratch("denied"))[0]).unwrap().flags;
    assert_eq!(before ^ after, Flags::DENY_PIXEL_SHADER_ROOT_ACCESS);
    assert!(before.contains(after) && !after.is_empty());
}
