//! Splitting, joining, signing and stripping.

use std::fs;
use std::path::PathBuf;

use dxil_opt::container::{
    Checksum, Container, FourCc, Part, Program, ShaderHash, Strip, is_container,
};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::{self, hlsl, msdxc};
use crate::{compiled, parsed, seeded};

fn names(container: &Container) -> String {
    let names: Vec<_> = container.parts().iter().map(|part| part.name.to_string()).collect();
    names.join(" ")
}

fn error(bytes: &[u8]) -> String {
    Container::parse(bytes).unwrap_err().to_string()
}

/// Each container, and each of its programs and root signatures, is written as it was read.
fn assert_written_as_read(files: &[PathBuf]) {
    for file in files {
        let bytes = fs::read(file).unwrap();
        let container = Container::parse(&bytes).unwrap();
        let joined = container.to_bytes();
        // The digest, in bytes 4 to 20, differs if the compiler did not sign.
        let start = if Checksum::of(&bytes).unwrap() == Checksum::Signed { 0 } else { 20 };
        assert!(joined[start..] == bytes[start..], "{file:?}");

        for Part { name, data } in container.parts() {
            let written = match *name {
                FourCc::DXIL | FourCc::ILDB | FourCc::STAT => {
                    Program::parse(*name, data).unwrap().to_bytes()
                }
                FourCc::RTS0 => dxil_opt::container::RootSignature::parse(data).unwrap().to_bytes(),
                _ => continue,
            };
            assert!(written == *data, "{name} of {file:?}");
        }
    }
}

#[test]
fn compiled_containers_are_written_as_read() {
    assert_written_as_read(&hlsl::compile(&hlsl::sources("container")));
}

#[test]
#[ignore = "needs DXIL_CORPUS"]
fn corpus_containers_are_written_as_read() {
    assert_written_as_read(&support::corpus());
}

#[test]
fn parts_may_start_at_odd_offsets() {
    let container = parsed("every_part");
    assert_eq!(names(&container), "SFI0 ISG1 OSG1 PSV0 RTS0 ILDB STAT ILDN HASH DXIL");
    assert_eq!(container.part(FourCc::ISG1).unwrap().len(), 43);
}

#[test]
fn the_hash_is_of_the_bitcode_and_names_the_pdb() {
    assert!(!crate::support::is_quick_tier(), "DXC's own hash is not in the quick tier");
    let container = parsed("every_part");
    let hash = ShaderHash::of(container.program(FourCc::DXIL).unwrap().bitcode, false);
    assert_eq!(container.shader_hash().unwrap(), Some(hash));
    assert_eq!(container.part(FourCc::HASH).unwrap(), hash.to_bytes());
    assert_eq!(container.pdb_name().unwrap(), Some(format!("{hash}.pdb")));
}

#[test]
fn the_checksum_is_that_of_another_implementation_at_every_length() {
    for length in 0..=130 {
        let mut container = Container::default();
        container.set_part(FourCc::PRIV, (0..length).collect());
        let ours = container.to_bytes();
        let mut theirs = ours.clone();
        theirs[4..20].fill(0);
        mach_siegbert_vogt_dxcsa::sign_in_place(&mut theirs);
        assert_eq!(ours, theirs, "a part of {length} bytes");
    }
}

#[test]
fn the_checksum_tells_signed_from_unsigned_and_edited() {
    let mut bytes = compiled("every_part");
    assert_eq!(Checksum::of(&bytes), Ok(Checksum::Signed));
    *bytes.last_mut().unwrap() ^= 1;
    assert_eq!(Checksum::of(&bytes), Ok(Checksum::Wrong));
    for pattern in [0, 1, 2] {
        bytes[4..20].fill(pattern);
        assert_eq!(Checksum::of(&bytes), Ok(Checksum::Unsigned));
    }
}

#[test]
fn padding_after_the_container_is_ignored() {
    let padded = [compiled("every_part"), vec![0; 100]].concat();
    assert_eq!(Container::parse(&padded).unwrap(), parsed("every_part"));
    assert_eq!(Checksum::of(&padded), Ok(Checksum::Signed));
}

#[test]
fn new_parts_take_their_usual_place() {
    let mut container = Container::default();
    for name in [FourCc::PRIV, FourCc::DXIL, FourCc(*b"MINE"), FourCc::SFI0, FourCc::RTS0] {
        container.set_part(name, Vec::new());
    }
    assert_eq!(names(&container), "SFI0 RTS0 DXIL MINE PRIV");
}

#[test]
fn errors_name_the_cause() {
    let mut container = Container::default();
    container.set_part(FourCc::PRIV, vec![7; 12]);
    let bytes = container.to_bytes();
    let with_word = |offset: usize, word: u32| {
        let mut bytes = bytes.clone();
        bytes[offset..offset + 4].copy_from_slice(&word.to_le_bytes());
        error(&bytes)
    };
    assert!(is_container(&bytes) && !is_container(b"BC\xc0\xde"));
    assert_eq!(error(b"float4 main()"), "not a DXIL container: it does not start with `DXBC`");
    assert_eq!(error(&bytes[..9]), "the container is truncated: it needs 32 bytes, the file has 9");
    assert_eq!(
        error(&bytes[..50]),
        "the container is truncated: it needs 56 bytes, the file has 50"
    );
    assert_eq!(with_word(20, 2), "DXBC at 0x14: unknown version 2.0");
    assert_eq!(with_word(24, 8), "DXBC at 0x18: 8 bytes cannot hold the header");
    assert_eq!(
        with_word(28, u32::MAX),
        "DXBC at 0x20: 4294967295 part offsets need 17179869180 bytes, 24 remain"
    );
    assert_eq!(with_word(32, 0x1000), "DXBC at 0x1000: a part starts outside the file");
    assert_eq!(
        with_word(40, 13),
        "DXBC at 0x24: part PRIV ends outside the file: it needs 13 bytes, 12 remain"
    );
    let missing = container.program(FourCc::DXIL).unwrap_err();
    assert_eq!(missing.to_string(), "the container has no DXIL part");

    container.set_part(FourCc::SHEX, Vec::new());
    assert!(error(&container.to_bytes()).contains("shader model 5"));
}

#[test]
fn parts_cannot_share_their_bytes() {
    let part = |name: &[u8; 4], size| Part { name: FourCc(*name), data: vec![0; size] };
    let mut bytes = Container::from_iter([part(b"LONG", 100), part(b"NONE", 0)]).to_bytes();
    bytes.copy_within(32..36, 36);
    assert_eq!(error(&bytes), "DXBC at 0x28: part LONG overlaps another");
}

#[test]
fn strip_lists_are_read_as_typed() {
    assert_eq!(" Debug, root-signature,".parse(), Ok(Strip::DEBUG | Strip::ROOT_SIGNATURE));
    assert_eq!(
        "debug,symbols".parse::<Strip>().unwrap_err().to_string(),
        "cannot strip `symbols`: the choices are debug,reflection,root-signature,private"
    );
}

#[test]
fn stripping_removes_only_what_is_named_and_signs() {
    let folder = support::scratch("strip");
    let expectations = [
        (Strip::DEBUG, "SFI0 ISG1 OSG1 PSV0 RTS0 STAT ILDN HASH DXIL PRIV"),
        (Strip::REFLECTION, "SFI0 ISG1 OSG1 PSV0 RTS0 ILDB ILDN HASH DXIL PRIV"),
        (Strip::ROOT_SIGNATURE, "SFI0 ISG1 OSG1 PSV0 ILDB STAT ILDN HASH DXIL PRIV"),
        (Strip::PRIVATE, "SFI0 ISG1 OSG1 PSV0 RTS0 ILDB STAT ILDN HASH DXIL"),
        (Strip::all(), "SFI0 ISG1 OSG1 PSV0 ILDN HASH DXIL"),
    ];
    let outputs = expectations.map(|(strip, expected)| {
        let mut container = parsed("every_part");
        container.set_part(FourCc::PRIV, b"odd".to_vec());
        assert!(container.strip(strip));
        assert!(!container.strip(strip));
        assert_eq!(names(&container), expected);
        let output = folder.join(format!("{}.dxil", strip.bits()));
        fs::write(&output, container.to_bytes()).unwrap();
        output
    });
    msdxc::assert_valid(&outputs);
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn any_parts_survive_joining(parts in vec((any::<[u8; 4]>(), vec(any::<u8>(), 0..90)), 0..6)) {
        let parts = parts.into_iter().map(|(name, data)| Part { name: FourCc(name), data });
        let container = Container::from_iter(parts);
        let bytes = container.to_bytes();
        prop_assert_eq!(Checksum::of(&bytes), Ok(Checksum::Signed));
        prop_assert_eq!(Container::parse(&bytes), Ok(container));
    }
}
