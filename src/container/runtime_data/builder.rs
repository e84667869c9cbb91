//! Filling the pools and tables of an `RDAT` part.

use rustc_hash::FxHashMap;
use strum::VariantArray;

use super::{Section, join};
use crate::container::bytes::Writer;

const TABLE_HEADER_SIZE: usize = 8;

/// An `RDAT` part in the making. Each method returns what a record stores to refer to the item.
pub struct Builder {
    sections: FxHashMap<Section, Pool>,
    shares_records: bool,
}

/// Items back to back, each stored once.
#[derive(Default)]
struct Pool {
    bytes: Vec<u8>,
    offsets: FxHashMap<Vec<u8>, u32>,
}

impl Pool {
    fn append(&mut self, item: &[u8]) -> u32 {
        let offset = self.bytes.offset();
        self.bytes.extend(item);
        offset
    }

    fn intern(&mut self, item: Vec<u8>) -> u32 {
        if let Some(&offset) = self.offsets.get(&item) {
            return offset;
        }
        let offset = self.append(&item);
        self.offsets.insert(item, offset);
        offset
    }
}

impl Builder {
    /// From validator 1.7, equal records of a table are stored once.
    pub fn new(shares_records: bool) -> Self {
        let mut builder = Self { sections: FxHashMap::default(), shares_records };
        builder.string("");
        builder
    }

    /// Continues the strings and arrays of an existing part, which its other tables point into.
    pub(super) fn resume(strings: &[u8], arrays: &[u8]) -> Self {
        let mut builder = Self { sections: FxHashMap::default(), shares_records: false };
        let mut keep = |section, item: &[u8]| {
            let pool = builder.pool(section);
            let offset = pool.append(item);
            pool.offsets.entry(item.to_vec()).or_insert(offset);
        };
        for string in strings.split_inclusive(|&byte| byte == 0) {
            keep(Section::Strings, string);
        }
        let mut rest = arrays;
        while let Some(&length) = rest.first_chunk() {
            let size = (u32::from_le_bytes(length) as usize).saturating_add(1).saturating_mul(4);
            let array;
            (array, rest) = rest.split_at(size.min(rest.len()));
            keep(Section::Arrays, array);
        }
        builder
    }

    pub fn string(&mut self, text: &str) -> u32 {
        self.pool(Section::Strings).intern(text.bytes().chain([0]).collect())
    }

    pub fn array(&mut self, words: &[u32]) -> u32 {
        let mut item = Vec::new();
        item.put(&[words.len() as u32]);
        item.put(words);
        self.pool(Section::Arrays).intern(item) / 4
    }

    /// Returns the offset and the size.
    pub fn blob(&mut self, bytes: &[u8]) -> [u32; 2] {
        [self.pool(Section::Blobs).intern(bytes.to_vec()), bytes.len() as u32]
    }

    /// Adds a record to a table, whose records must all have one size.
    pub fn record(&mut self, table: Section, words: &[u32]) -> u32 {
        let mut item = Vec::new();
        item.put(words);
        let (stride, shares_records) = (item.offset(), self.shares_records);
        let pool = self.pool(table);
        if pool.bytes.is_empty() {
            pool.bytes.put(&[0, stride]);
        }
        let offset = if shares_records { pool.intern(item) } else { pool.append(&item) };
        let index_at = |offset| (offset - TABLE_HEADER_SIZE as u32) / stride;
        pool.bytes.patch(0, index_at(pool.bytes.offset()));
        index_at(offset)
    }

    /// The contents of the part.
    pub fn finish(mut self) -> Vec<u8> {
        join(
            Section::VARIANTS.iter().map(|&section| (section as u32, self.take(section))).collect(),
        )
    }

    pub(super) fn take(&mut self, section: Section) -> Vec<u8> {
        self.sections.remove(&section).unwrap_or_default().bytes
    }

    fn pool(&mut self, section: Section) -> &mut Pool {
        self.sections.entry(section).or_default()
    }
}
