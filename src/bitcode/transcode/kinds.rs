//! Metadata on instructions, and the names of its kinds.

use rustc_hash::FxHashMap;

use super::dialect;
use super::numbering::Numbering;
use crate::bitcode::codes::block;
use crate::bitcode::codes::metadata::{ATTACHMENT, DEBUG_KIND, KIND};
use crate::bitcode::stream::{Reader, Record, Records, Writer};
use crate::bitcode::{Error, Result};

/// The kinds from `dbg` to `dereferenceable_or_null`, which have the same numbers in both versions.
const KINDS_OF_3_7: u64 = 14;

/// The new number of each other kind in use. DXC's kinds are numbered without gaps.
#[derive(Default)]
pub struct Kinds(FxHashMap<u64, u64>);

impl Kinds {
    pub fn write_attachments(
        &mut self,
        reader: &mut Reader<'_>,
        writer: &mut Writer<'_>,
        metadata: &Numbering,
    ) -> Result<()> {
        let (mut record, mut is_open) = (Record::default(), false);
        while reader.next_record(&mut record)? {
            if record.code != ATTACHMENT {
                return Err(record.unlisted("attachment"));
            }
            // Pairs of kind and node, after an instruction's number unless they are the function's.
            let first_pair = record.operands.len() % 2;
            if first_pair == 0 && record.operands.first() == Some(&DEBUG_KIND) {
                record.operands.drain(..2);
            }
            let (pairs, _) = record.operands[first_pair..].as_chunks_mut::<2>();
            if pairs.is_empty() {
                continue;
            }
            for [kind, node] in pairs.iter_mut() {
                if *kind >= KINDS_OF_3_7 {
                    let next = KINDS_OF_3_7 + self.0.len() as u64;
                    *kind = *self.0.entry(*kind).or_insert(next);
                }
                metadata.renumber(node)?;
            }
            pairs.sort_unstable();
            if !std::mem::replace(&mut is_open, true) {
                dialect::open(writer, block::METADATA_ATTACHMENT);
            }
            writer.plain(ATTACHMENT, &record.operands);
        }
        if is_open {
            writer.end();
        }
        Ok(())
    }

    /// Names the kinds that 3.7 always has and those in use, from LLVM 16's `records`.
    pub fn write(&self, writer: &mut Writer<'_>, records: &Records<'_>) -> Result<()> {
        let mut named = Vec::new();
        for (code, operands) in records.iter() {
            let (KIND, [old, name @ ..]) = (code, operands) else {
                return Err(Error::unlisted("metadata kind", code));
            };
            let new = if *old < KINDS_OF_3_7 { Some(old) } else { self.0.get(old) };
            named.extend(new.map(|&new| [&[new], name].concat()));
        }
        named.sort_unstable();
        dialect::open(writer, block::METADATA);
        named.iter().for_each(|operands| writer.plain(KIND, operands));
        writer.end();
        Ok(())
    }
}
