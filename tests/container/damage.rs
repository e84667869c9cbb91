//! Damaged bytes give an error that says where, or a value that can be written again.

use std::sync::LazyLock;

use dxil_opt::container::{Checksum, Container, Error, FourCc, Result, RootSignature};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::{compiled, parsed, seeded};

static SHADER: LazyLock<Container> = LazyLock::new(|| parsed("every_part"));
static LIBRARY: LazyLock<Container> = LazyLock::new(|| parsed("subobjects"));

/// Words to overwrite, with values that make likely counts and offsets, and where to cut.
#[derive(Debug, Clone)]
struct Damage {
    words: Vec<(Index, u32)>,
    cut: Option<Index>,
}

impl Damage {
    fn any() -> impl Strategy<Value = Self> {
        let word = prop_oneof![0..64u32, 0..1024u32, u32::MAX - 16.., any::<u32>()];
        (vec((any::<Index>(), word), 1..4), proptest::option::weighted(0.2, any::<Index>()))
            .prop_map(|(words, cut)| Self { words, cut })
    }

    /// Only the first `reach` bytes are overwritten.
    fn apply(&self, original: &[u8], reach: usize) -> Vec<u8> {
        let mut bytes = original.to_vec();
        for (place, word) in &self.words {
            let offset = 4 * place.index(reach.min(bytes.len()) / 4);
            bytes[offset..offset + 4].copy_from_slice(&word.to_le_bytes());
        }
        bytes.truncate(self.cut.map_or(usize::MAX, |cut| cut.index(bytes.len())));
        bytes
    }
}

/// Reads all that can be read, and edits every root signature.
fn exercise(container: &mut Container) -> Result<()> {
    container.program(FourCc::DXIL)?;
    container.shader_hash()?;
    container.pdb_name()?;
    container.edit_root_signatures(|_, signature| {
        signature.static_samplers.push(Default::default());
        assert_eq!(RootSignature::parse(&signature.to_bytes()).as_ref(), Ok(&*signature));
        true
    })
}

#[test]
fn every_truncation_is_called_one() {
    let bytes = compiled("subobjects");
    for length in 4..bytes.len() {
        let outcome = Container::parse(&bytes[..length]);
        assert!(matches!(outcome, Err(Error::Truncated { actual, .. }) if actual == length));
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_damaged_table_of_parts_is_refused_or_read_whole(damage in Damage::any()) {
        static BYTES: LazyLock<Vec<u8>> = LazyLock::new(|| LIBRARY.to_bytes());
        let bytes = damage.apply(&BYTES, 80);
        if let Ok(container) = Container::parse(&bytes) {
            prop_assert!(Checksum::of(&bytes).is_ok());
            let size: usize = container.parts().iter().map(|part| part.data.len()).sum();
            prop_assert!(size <= bytes.len());
        }
    }

    #[test]
    fn a_damaged_part_is_named_or_still_readable(
        name in select(&[FourCc::RDAT, FourCc::RDAT, FourCc::RTS0, FourCc::DXIL, FourCc::HASH, FourCc::ILDN][..]),
        damage in Damage::any(),
    ) {
        let mut container = if name == FourCc::RDAT { LIBRARY.clone() } else { SHADER.clone() };
        let reach = if name == FourCc::DXIL { 24 } else { usize::MAX };
        container.set_part(name, damage.apply(container.part(name).unwrap(), reach));
        match exercise(&mut container) {
            Ok(()) => prop_assert_eq!(exercise(&mut container), Ok(())),
            Err(error) => prop_assert!(error.to_string().starts_with(&format!("{name} at 0x")), "{error}"),
        }
    }
}
