//! A block of metadata as LLVM 16 wrote it.

use crate::bitcode::codes::metadata::*;
use crate::bitcode::stream::{BitReader, Reader, Record, Records};
use crate::bitcode::{Error, Result, debug_links};

/// The named metadata that makes LLVM 16 number things at module level. Its first node lists all
/// that functions refer to, in their order. Neither it nor its nodes are written out.
pub const ANCHOR_METADATA: &str = "dxil.transcode.anchor";

#[derive(Default)]
pub struct Table<'a> {
    /// By number. A string has its bytes in the blob.
    pub numbered: Records<'a>,
    /// Each name, and the numbers of its nodes.
    pub named: Vec<(Vec<u64>, Vec<u64>)>,
    pub links: Vec<u64>,
    anchor: Option<Vec<u64>>,
}

impl<'a> Table<'a> {
    pub fn read(reader: &mut Reader<'a>) -> Result<Self> {
        let (mut table, mut record) = (Self::default(), Record::default());
        while reader.next_record(&mut record)? {
            match record.code {
                STRINGS => table.add_strings(&record)?,
                NAME => {
                    let mut nodes = Record::default();
                    if !reader.next_record(&mut nodes)? || nodes.code != NAMED_NODE {
                        return Err(record.malformed());
                    } else if record.spells(ANCHOR_METADATA) {
                        table.anchor = Some(nodes.operands);
                    } else if record.spells(debug_links::NAME) {
                        table.links = nodes.operands;
                    } else {
                        table.named.push((record.operands.clone(), nodes.operands));
                    }
                }
                INDEX_OFFSET | INDEX => {}
                GLOBAL_ATTACHMENT => refuse_attachments_but_debug(&record)?,
                STRING | NAMED_NODE | KIND => return Err(record.unlisted("metadata")),
                _ => table.numbered.push(&record),
            }
        }
        Ok(table)
    }

    /// LLVM 16 has one record for all strings: their lengths, then their bytes.
    fn add_strings(&mut self, record: &Record<'a>) -> Result<()> {
        let [count, offset] = record.fields()?;
        let (lengths, mut bytes) =
            record.blob.split_at_checked(offset as usize).ok_or_else(|| record.malformed())?;
        let mut lengths = BitReader::new(lengths);
        for _ in 0..count {
            let blob =
                bytes.split_off(..lengths.vbr(6)? as usize).ok_or_else(|| record.malformed())?;
            self.numbered.push(&Record { code: STRING, operands: Vec::new(), blob });
        }
        Ok(())
    }

    /// The nodes that have names, then what functions use: with no anchor, that may be anything.
    pub fn roots(&self) -> Vec<u64> {
        let mut roots: Vec<u64> = self.named.iter().flat_map(|(_, nodes)| nodes).copied().collect();
        let used = self.anchor.as_ref().and_then(|nodes| nodes.first()).map(|&used| used as usize);
        match used.filter(|&used| used < self.numbered.len()) {
            Some(used) => roots
                .extend(self.numbered.get(used).1.iter().filter_map(|each| each.checked_sub(1))),
            None => roots.extend(0..self.numbered.len() as u64),
        }
        roots
    }
}

/// 3.7 attaches nothing to variables and declarations; `!dbg` has become a link.
fn refuse_attachments_but_debug(record: &Record<'_>) -> Result<()> {
    if record.operands.iter().skip(1).step_by(2).any(|&kind| kind != DEBUG_KIND) {
        return Err(Error::inexpressible("metadata on a variable or declaration"));
    }
    Ok(())
}
