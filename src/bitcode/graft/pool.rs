//! A block whose records are numbered, and in which equal things have one number.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::bitcode::stream::{Record, Reopened};

pub struct Pool<'a> {
    pub block: Reopened<'a>,
    /// The number of the first member.
    first: u64,
    members: Vec<Member>,
    /// Owned keys would cost more than reading does. A collision only makes a duplicate.
    by_hash: FxHashMap<u64, usize>,
}

struct Member {
    /// What tells equal records apart: a constant's type.
    qualifier: u64,
    record: usize,
}

impl<'a> Pool<'a> {
    pub fn new(block: Reopened<'a>, first: u64) -> Self {
        let count = block.records.len();
        let by_hash = FxHashMap::with_capacity_and_hasher(count, FxBuildHasher);
        Self { block, first, members: Vec::with_capacity(count), by_hash }
    }

    /// The number that the next member gets.
    pub fn next(&self) -> u64 {
        self.first + self.members.len() as u64
    }

    /// Gives the next number to the record with this index.
    pub fn enrol(&mut self, qualifier: u64, record: usize) -> u64 {
        let hash = FxBuildHasher.hash_one((qualifier, self.block.records.get(record)));
        self.by_hash.entry(hash).or_insert(self.members.len());
        self.members.push(Member { qualifier, record });
        self.next() - 1
    }

    pub fn get(&self, number: u64) -> Option<(u32, &[u64])> {
        let member = self.members.get(usize::try_from(number.checked_sub(self.first)?).ok()?)?;
        Some(self.block.records.get(member.record))
    }

    pub fn find(&self, qualifier: u64, code: u32, operands: &[u64]) -> Option<u64> {
        let index = *self.by_hash.get(&FxBuildHasher.hash_one((qualifier, (code, operands))))?;
        let member = &self.members[index];
        let is_equal = (member.qualifier, self.block.records.get(member.record))
            == (qualifier, (code, operands));
        is_equal.then_some(self.first + index as u64)
    }

    /// Appends a record without numbering it, and returns its index.
    pub fn push(&mut self, code: u32, operands: &[u64]) -> usize {
        self.block.records.push(&Record { code, operands: operands.to_vec(), blob: &[] });
        self.block.records.len() - 1
    }

    /// The number of this record, which is added if it is new.
    pub fn intern(&mut self, code: u32, operands: &[u64]) -> u64 {
        self.find(0, code, operands).unwrap_or_else(|| {
            let record = self.push(code, operands);
            self.enrol(0, record)
        })
    }
}
