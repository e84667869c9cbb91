//! The bits that are fixed in constant buffers.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::dxil::resources::Scalar;

/// A constant buffer's id, and an index into it if it is an array of buffers.
pub type BufferId = (u32, u32);

#[derive(Default)]
pub struct Constants {
    pub buffers: BTreeMap<BufferId, Bytes>,
    /// The numbers in each buffer that reflection describes, by its id.
    pub layouts: FxHashMap<u32, Vec<Scalar>>,
}

/// The fixed bits of one number. `bits` has none outside `mask`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Word {
    pub bits: u64,
    pub mask: u64,
}

impl Word {
    /// Whether all of `size` bytes are fixed.
    pub fn is_whole(self, size: u32) -> bool {
        self.mask.count_ones() == 8 * size
    }
}

/// The bits and the mask of each byte that has fixed bits, by offset.
#[derive(Default)]
pub struct Bytes(BTreeMap<u32, (u8, u8)>);

impl Bytes {
    /// Fixes more bits. Tells whether they agree with those that were fixed before.
    pub fn fix(&mut self, offset: u32, word: Word) -> bool {
        let bytes = word.bits.to_le_bytes().into_iter().zip(word.mask.to_le_bytes());
        let mut bytes = (offset..=u32::MAX).zip(bytes).filter(|(_, (_, mask))| *mask != 0);
        bytes.all(|(offset, (bits, mask))| {
            let (old_bits, old_mask) = self.0.get(&offset).copied().unwrap_or_default();
            self.0.insert(offset, (old_bits | bits, old_mask | mask));
            (old_bits ^ bits) & old_mask & mask == 0
        })
    }

    /// The number of `size` bytes at `offset`, unless none of it is fixed.
    pub fn word(&self, offset: u32, size: u32) -> Option<Word> {
        let mut word = Word::default();
        for (place, &(bits, mask)) in self.0.range(offset..offset.saturating_add(size)) {
            word.bits |= u64::from(bits) << (8 * (place - offset));
            word.mask |= u64::from(mask) << (8 * (place - offset));
        }
        (word.mask != 0).then_some(word)
    }
}
