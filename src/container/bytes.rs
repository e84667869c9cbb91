//! Bounds-checked reading, and writing, of the little-endian words that parts are made of.

use super::{Error, FourCc, Result};

/// A position in a part. Its errors name the part and the offset.
#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    place: FourCc,
    data: &'a [u8],
    position: usize,
}

impl<'a> Reader<'a> {
    pub fn new(place: FourCc, data: &'a [u8]) -> Self {
        Self { place, data, position: 0 }
    }

    /// A reader at `offset` from the start of the part. A wild offset fails on the first read.
    pub fn at(self, offset: u32) -> Self {
        Self { position: offset as usize, ..self }
    }

    pub fn error(&self, cause: impl Into<String>) -> Error {
        Error::Damaged { place: self.place, offset: self.position, cause: cause.into() }
    }

    pub fn rest(&self) -> &'a [u8] {
        self.data.get(self.position..).unwrap_or_default()
    }

    pub fn bytes(&mut self, size: usize, what: &str) -> Result<&'a [u8]> {
        let remaining = self.rest().len();
        let bytes = (self.data.get(self.position..).and_then(|rest| rest.get(..size)))
            .ok_or_else(|| self.error(format!("{what} needs {size} bytes, {remaining} remain")))?;
        self.position += size;
        Ok(bytes)
    }

    pub fn words<const N: usize>(&mut self, what: &str) -> Result<[u32; N]> {
        let (words, _) = self.bytes(4 * N, what)?.as_chunks();
        Ok(std::array::from_fn(|index| u32::from_le_bytes(words[index])))
    }

    pub fn word(&mut self, what: &str) -> Result<u32> {
        self.words(what).map(|[word]| word)
    }

    /// Reads `count` records of `stride` bytes, after checking that they all fit.
    pub fn records<T>(
        &mut self,
        count: u32,
        stride: usize,
        what: &str,
        mut read: impl FnMut(Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let (size, remaining) = (u64::from(count) * stride as u64, self.rest().len());
        if size > remaining as u64 || (stride == 0 && count > 0) {
            return Err(self.error(format!("{count} {what} need {size} bytes, {remaining} remain")));
        }
        (0..count)
            .map(|_| {
                let record = read(*self);
                self.position += stride;
                record
            })
            .collect()
    }

    /// A reader of the next `size` bytes only. Offsets still count from the start of the part.
    pub fn section(mut self, size: u32, what: &str) -> Result<Self> {
        let position = self.position;
        self.bytes(size as usize, what)?;
        Ok(Self { place: self.place, data: &self.data[..self.position], position })
    }

    /// A reader `distance` bytes further on.
    pub fn skip(self, distance: usize) -> Self {
        Self { position: self.position.saturating_add(distance), ..self }
    }

    /// Turns the number of an enumerator into its type.
    pub fn known<T>(&self, value: u32, from_repr: fn(u32) -> Option<T>, what: &str) -> Result<T> {
        from_repr(value).ok_or_else(|| self.error(format!("unknown {what} {value}")))
    }
}

/// Appends to a part.
pub(super) trait Writer {
    fn put(&mut self, words: &[u32]);
    /// Overwrites the word at byte `offset`.
    fn patch(&mut self, offset: usize, word: u32);
    /// Pads with zeros to a whole word.
    fn align(&mut self);
    /// The offset of the next byte.
    fn offset(&self) -> u32;
}

impl Writer for Vec<u8> {
    fn put(&mut self, words: &[u32]) {
        self.extend(words.iter().flat_map(|word| word.to_le_bytes()));
    }

    fn patch(&mut self, offset: usize, word: u32) {
        self[offset..offset + 4].copy_from_slice(&word.to_le_bytes());
    }

    fn align(&mut self) {
        self.resize(self.len().next_multiple_of(4), 0);
    }

    fn offset(&self) -> u32 {
        self.len() as u32
    }
}
