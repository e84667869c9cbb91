//! Metadata: strings, nodes, names, kinds and attachments.

use super::{ANCHOR_METADATA, Transcoder, blocks, unknown};
use crate::bitcode::codes::metadata::*;
use crate::bitcode::stream::BitReader;
use crate::bitcode::{Error, Result};

impl Transcoder<'_> {
    pub(super) fn metadata(&mut self) -> Result<()> {
        self.writer.enter(blocks::METADATA);
        while self.next_record()? {
            match self.record.code {
                STRINGS => self.split_strings()?,
                NAME if self.record.spells(ANCHOR_METADATA) => drop(self.next_record()?),
                VALUE | NODE | DISTINCT_NODE | NAME | NAMED_NODE => self.emit(),
                INDEX_OFFSET | INDEX => {}
                GLOBAL_ATTACHMENT => {
                    if self.record.operands.iter().skip(1).step_by(2).any(|&k| k != DEBUG_KIND) {
                        return Err(Error::inexpressible("metadata on a variable or declaration"));
                    }
                }
                _ => return Err(unknown("metadata", &self.record)),
            }
        }
        self.writer.end();
        Ok(())
    }

    /// LLVM 16 has one record for all strings: their lengths, then their bytes.
    fn split_strings(&mut self) -> Result<()> {
        let [count, offset] = self.record.fields()?;
        let malformed = self.record.malformed();
        let (lengths, mut bytes) =
            self.record.blob.split_at_checked(offset as usize).ok_or(malformed.clone())?;
        let mut lengths = BitReader::new(lengths);
        for _ in 0..count {
            let length = lengths.vbr(6)? as usize;
            let string = bytes.split_off(..length).ok_or(malformed.clone())?;
            self.record.operands.clear();
            self.record.push_bytes(string);
            self.writer.record(STRING, &self.record.operands);
        }
        Ok(())
    }

    pub(super) fn attachments(&mut self) -> Result<()> {
        self.writer.enter(blocks::ATTACHMENTS);
        while self.next_record()? {
            if self.record.code != ATTACHMENT {
                return Err(unknown("attachment", &self.record));
            }
            // Pairs of kind and node, after an instruction's number unless they are the function's.
            let first_pair = self.record.operands.len() % 2;
            if first_pair == 0 && self.record.operands.first() == Some(&DEBUG_KIND) {
                self.record.operands.drain(..2);
            }
            self.used_metadata_kinds
                .extend(self.record.operands.iter().skip(first_pair).step_by(2));
            if !self.record.operands.is_empty() {
                self.emit();
            }
        }
        self.writer.end();
        Ok(())
    }

    pub(super) fn read_metadata_kinds(&mut self) -> Result<()> {
        while self.next_record()? {
            if self.record.code != KIND {
                return Err(unknown("metadata kind", &self.record));
            }
            self.metadata_kinds.push(self.record.clone());
        }
        Ok(())
    }

    /// Most of LLVM 16's forty kinds mean nothing to 3.7, so only those in use are named.
    pub(super) fn write_used_metadata_kinds(&mut self) {
        self.writer.enter(blocks::METADATA_KINDS);
        for kind in &self.metadata_kinds {
            let used =
                |number: &u64| *number == DEBUG_KIND || self.used_metadata_kinds.contains(number);
            if kind.operands.first().is_some_and(used) {
                self.writer.record(KIND, &kind.operands);
            }
        }
        self.writer.end();
    }
}
