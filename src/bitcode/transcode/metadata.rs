//! Metadata: strings, nodes, names, kinds and attachments.

use super::debug_index::DebugIndex;
use super::{ANCHOR_METADATA, Transcoder, blocks, debug_info, unknown};
use crate::bitcode::codes::metadata::*;
use crate::bitcode::stream::{BitReader, Record};
use crate::bitcode::{Error, Result, debug_links};

impl Transcoder<'_> {
    pub(super) fn module_metadata(&mut self) -> Result<()> {
        self.writer.enter(blocks::METADATA);
        let mut index: Option<DebugIndex<'_>> = None;
        let mut number = 0;
        while self.next_record()? {
            let code = self.record.code;
            match code {
                STRINGS => number += self.write_strings()?,
                NAME if self.record.spells(ANCHOR_METADATA) => drop(self.next_record()?),
                NAME if self.record.spells(debug_links::NAME) => drop(self.next_record()?),
                INDEX_OFFSET | INDEX => {}
                GLOBAL_ATTACHMENT => self.refuse_attachments_but_debug()?,
                VALUE | NAME | NAMED_NODE => self.emit(),
                NODE | DISTINCT_NODE => {
                    // The compile unit is distinct, so it precedes the list of its globals.
                    if let Some(index) = &index {
                        index.unwrap_variables(&mut self.record.operands);
                    }
                    self.emit();
                }
                _ => {
                    let index = match &mut index {
                        Some(index) => index,
                        None => index.insert(DebugIndex::scan(self.bitcode)?),
                    };
                    debug_info::convert(&mut self.record, number, index)?;
                    self.emit();
                }
            }
            number += u64::from(is_numbered(code));
        }
        self.writer.end();
        Ok(())
    }

    /// Passes a function's own metadata. The anchor leaves only its instructions there.
    pub(super) fn local_metadata(&mut self) -> Result<()> {
        self.writer.enter(blocks::LOCAL_METADATA);
        while self.next_record()? {
            match self.record.code {
                STRINGS => drop(self.write_strings()?),
                VALUE | NODE | DISTINCT_NODE => self.emit(),
                _ => return Err(unknown("local metadata", &self.record)),
            }
        }
        self.writer.end();
        Ok(())
    }

    /// Writes one record for each string, and returns their count.
    fn write_strings(&mut self) -> Result<u64> {
        let strings = split_strings(&self.record)?;
        for string in &strings {
            self.record.operands.clear();
            self.record.push_bytes(string);
            self.writer.record(STRING, &self.record.operands);
        }
        Ok(strings.len() as u64)
    }

    /// 3.7 attaches nothing to variables and declarations; `!dbg` has become a link.
    fn refuse_attachments_but_debug(&self) -> Result<()> {
        let mut kinds = self.record.operands.iter().skip(1).step_by(2);
        if kinds.any(|&kind| kind != DEBUG_KIND) {
            return Err(Error::inexpressible("metadata on a variable or declaration"));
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

/// LLVM 16 has one record for all strings: their lengths, then their bytes.
pub fn split_strings<'a>(record: &Record<'a>) -> Result<Vec<&'a [u8]>> {
    let [count, offset] = record.fields()?;
    let (lengths, mut bytes) =
        record.blob.split_at_checked(offset as usize).ok_or_else(|| record.malformed())?;
    let mut lengths = BitReader::new(lengths);
    (0..count)
        .map(|_| bytes.split_off(..lengths.vbr(6)? as usize).ok_or_else(|| record.malformed()))
        .collect()
}
