//! Many records in one piece of memory. A vector for each would cost more than reading them does.

use std::ops::Range;

use super::{Reader, Record};
use crate::bitcode::Result;

/// A list of records.
#[derive(Default)]
pub struct Records<'a> {
    heads: Vec<(u32, Range<usize>, &'a [u8])>,
    operands: Vec<u64>,
}

impl<'a> Records<'a> {
    /// Reads the rest of a block that holds no blocks.
    pub fn read(reader: &mut Reader<'a>) -> Result<Self> {
        let (mut records, mut record) = (Self::default(), Record::default());
        while reader.next_record(&mut record)? {
            records.push(&record);
        }
        Ok(records)
    }

    pub fn len(&self) -> usize {
        self.heads.len()
    }

    #[inline]
    pub fn push(&mut self, record: &Record<'a>) {
        if self.heads.is_empty() {
            // Room for a common block spares most of the copying that growth brings.
            self.heads.reserve(128);
            self.operands.reserve(1024);
        }
        let start = self.operands.len();
        self.operands.extend_from_slice(&record.operands);
        self.heads.push((record.code, start..self.operands.len(), record.blob));
    }

    pub fn replace(&mut self, index: usize, record: &Record<'a>) {
        self.push(record);
        self.heads.swap_remove(index);
    }

    /// A record's code and operands.
    #[inline]
    pub fn get(&self, index: usize) -> (u32, &[u64]) {
        let (code, operands, _) = &self.heads[index];
        (*code, &self.operands[operands.clone()])
    }

    pub fn blob(&self, index: usize) -> &'a [u8] {
        self.heads[index].2
    }

    /// Copies a record out, to be edited.
    #[inline]
    pub fn load(&self, index: usize, record: &mut Record<'a>) {
        let (code, operands) = self.get(index);
        (record.code, record.blob) = (code, self.blob(index));
        record.operands.clear();
        record.operands.extend_from_slice(operands);
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, &[u64])> {
        (0..self.len()).map(|index| self.get(index))
    }
}
