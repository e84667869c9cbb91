//! A buffer seen as 32-bit words, without a copy.

use super::Error;

#[derive(Clone, Copy, Debug)]
pub(super) struct Words<'a>(&'a [[u8; 4]]);

impl<'a> Words<'a> {
    pub fn new(buffer: &'a [u8]) -> Result<Self, Error> {
        match buffer.as_chunks() {
            (words, []) => Ok(Self(words)),
            (words, _) => Err(Error::at_word(words.len(), "the buffer ends inside a 32-bit word")),
        }
    }

    pub fn len(self) -> usize {
        self.0.len()
    }

    /// The word at `index`, which must exist.
    pub fn at(self, index: usize) -> u32 {
        u32::from_le_bytes(self.0[index])
    }

    /// The `N` words from `index` on, if there are as many.
    pub fn array<const N: usize>(self, index: usize) -> Option<[u32; N]> {
        Some(self.0.get(index..)?.first_chunk()?.map(u32::from_le_bytes))
    }

    /// The first `count` words, which must exist.
    pub fn first(self, count: usize) -> Self {
        Self(&self.0[..count])
    }

    /// The `count` words from `index` on, if there are as many.
    pub fn section(self, index: usize, count: usize) -> Option<Self> {
        self.0.get(index..)?.get(..count).map(Self)
    }

    pub fn iter(self) -> impl Iterator<Item = u32> + 'a {
        self.0.iter().copied().map(u32::from_le_bytes)
    }

    /// The last word that is not zero.
    pub fn last_written(self) -> Option<usize> {
        self.0.iter().rposition(|word| *word != [0; 4])
    }

    /// The first word from `start` on that is not zero.
    pub fn next_written(self, start: usize) -> Option<usize> {
        (start..self.len()).find(|&index| self.at(index) != 0)
    }
}
