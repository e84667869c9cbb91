//! Which module is the shader, and what says that a container is that shader: `ILDN` and the digest.

use std::fs;

use dxil_opt::container::{Checksum, Container, FourCc};

use crate::support::desk::Desk;
use crate::support::{Run, assert_mentions, hlsl, msdxc};

const DIGEST: std::ops::Range<usize> = 4..20;
const MARK: u32 = 0x4567_8900;
const MISMATCH: &str = "(ILDB) does not match the shader";

/// Compiles `text` into `shader.dxil`, and returns that.
fn compile(desk: &Desk, arguments: &str, text: &str) -> Vec<u8> {
    desk.write("shader.hlsl", format!("// dxc: {arguments}\n{text}"));
    desk.write("shader.dxil", fs::read(&hlsl::compile(&[desk.path("shader.hlsl")])[0]).unwrap());
    desk.read("shader.dxil")
}

/// Overwrites an integer in the bitcode of the `DXIL` part, as engines do. It keeps its width.
fn patch_constant(container: &[u8], old: u32, new: u32) -> Vec<u8> {
    // Seven bits to a byte, after a sign bit; a byte's top bit says that another follows.
    let chunks = (2 * u64::from(old)).ilog2() as usize / 7 + 1;
    let bits = |value: u32| -> Vec<bool> {
        let bit = |index: usize| match index % 8 {
            7 => index / 8 + 1 < chunks,
            low => (2 * u64::from(value)) >> (index / 8 * 7 + low) & 1 == 1,
        };
        (0..8 * chunks).map(bit).collect()
    };
    let mut container = Container::parse(container).unwrap();
    let mut part = container.part(FourCc::DXIL).unwrap().to_vec();
    let all: Vec<_> = (0..8 * part.len()).map(|at| part[at / 8] >> (at % 8) & 1 == 1).collect();
    let (old, new) = (bits(old), bits(new));
    let start = all.windows(old.len()).position(|found| found == old).expect("the constant");
    for (at, (old, new)) in (start..).zip(old.into_iter().zip(new)) {
        part[at / 8] ^= u8::from(old != new) << (at % 8);
    }
    container.set_part(FourCc::DXIL, part);
    container.to_bytes()
}

#[test]
fn a_patch_to_dxil_outlives_the_embedded_debug_info() {
    let desk = Desk::new();
    let text = format!(
        "RWStructuredBuffer<uint> o : register(u0);
         [numthreads(1, 1, 1)] void main() {{ o[0] = {MARK}; }}"
    );
    let original = compile(&desk, "-T cs_6_0 -Zi -Qembed_debug", &text);
    assert!(!desk.dxil_opt("shader.dxil --rewrite -o out").succeeds().stderr.contains(MISMATCH));

    desk.write("patched.dxil", patch_constant(&original, MARK, 7));
    desk.dxil_opt("patched.dxil -S -o text.ll").succeeds();
    desk.dxil_opt("text.ll -o from-text").succeeds();
    for (arguments, output) in [("--rewrite", "rewritten"), ("-passes=check-nan", "checked")] {
        let stderr = desk.dxil_opt("patched.dxil -o").args([output, arguments]).succeeds().stderr;
        assert_mentions(&stderr, &[MISMATCH]);
    }
    let outputs = ["from-text", "rewritten", "checked"].map(|name| desk.path(name));
    msdxc::assert_valid(&outputs);
    for listing in msdxc::disassemble(&outputs) {
        assert_mentions(&listing, &["i32 0, i32 0, i32 7, i32 undef"]);
        assert!(!listing.contains(&MARK.to_string()) && !listing.contains("Handle."), "{listing}");
    }
}

#[test]
fn a_patch_to_metadata_alone_is_noticed_too() {
    let desk = Desk::new();
    let text = format!(
        "RWStructuredBuffer<uint> o : register(u0, space{MARK});
         [numthreads(1, 1, 1)] void main() {{ o[0] = 1; }}"
    );
    let original = compile(&desk, "-T cs_6_0 -Zi -Qembed_debug", &text);
    desk.write("patched.dxil", patch_constant(&original, MARK, 77));
    let stderr = desk.dxil_opt("patched.dxil --rewrite -o out --resources").succeeds().stderr;
    assert_mentions(&stderr, &[MISMATCH, "u0, space77"]);
}

#[test]
fn a_stale_pdb_is_named_even_beside_embedded_debug_info() {
    let desk = Desk::new();
    let container = Container::parse(&desk.read("vertex.dxil")).unwrap();
    assert!(container.part(FourCc::ILDB).is_some());
    let stderr = desk.dxil_opt("vertex.dxil -passes=check-nan -o out").succeeds().stderr;
    assert_mentions(
        &stderr,
        &[&container.pdb_name().unwrap().unwrap(), "(ILDN) no longer matches"],
    );
    assert_eq!(desk.dxil_opt("vertex.dxil -o out").succeeds().stderr, "");
}

#[test]
fn a_preview_model_keeps_the_preview_digest() {
    let desk = Desk::new();
    let text = "RWStructuredBuffer<float> o : register(u0);
        [numthreads(64, 1, 1)] void main(uint t : SV_GroupIndex) { o[t] /= GetGroupWaveIndex(); }";
    assert_eq!(compile(&desk, "-T cs_6_10", text)[DIGEST], [2; 16]);
    desk.dxil_opt("shader.dxil -S -o text.ll").succeeds();
    for arguments in [
        "shader.dxil -passes=check-nan",
        "shader.dxil --strip=reflection",
        "text.ll",
        "shader.dxil",
    ] {
        assert_eq!(desk.dxil_opt(arguments).args(["-o", "out"]).succeeds().stderr, "");
        assert_eq!(desk.read("out")[DIGEST], [2; 16], "{arguments}");
    }
}

#[test]
fn stripping_signs_even_when_there_is_nothing_to_remove() {
    let desk = Desk::new();
    let mut unsigned = desk.read("pixel.dxil");
    unsigned[DIGEST].fill(0);
    desk.write("unsigned.dxil", unsigned);
    assert_eq!(desk.dxil_opt("unsigned.dxil --strip=private -o out").succeeds().stderr, "");
    assert_eq!(Checksum::of(&desk.read("out")), Ok(Checksum::Signed));
    assert_eq!(desk.read("out"), desk.read("pixel.dxil"));
}
