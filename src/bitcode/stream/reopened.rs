//! Changes a few records of a block, and copies the bits of the rest.

use std::ops::Range;

use super::{Field, Reader, Record, Records, Writer};
use crate::bitcode::Result;

const WORD: usize = 4;

/// A block that holds no blocks, with the place of each of its records.
pub struct Reopened<'a> {
    /// Those that were read, followed by any that were added since.
    pub records: Records<'a>,
    /// The bits of each record that was read.
    spans: Vec<Range<usize>>,
    stream: &'a [u8],
    bytes: Range<usize>,
    /// The bit at which the mark that ends the block begins.
    end: usize,
    id_width: u32,
    abbreviations: Vec<Vec<Field>>,
}

/// A block's bytes in the old stream, from its length word on, and what takes their place.
pub type Replacement = (Range<usize>, Vec<u8>);

impl<'a> Reopened<'a> {
    /// Reads the block that `reader` has entered.
    pub fn read(reader: &mut Reader<'a>) -> Result<Self> {
        let (bytes, id_width) = (reader.scope.bytes.clone(), reader.scope.id_width);
        let (mut records, mut spans, mut record) =
            (Records::default(), Vec::new(), Record::default());
        // Ending the block forgets them.
        let mut abbreviations = Vec::new();
        while reader.next_record(&mut record)? {
            records.push(&record);
            spans.push(reader.entry_start..reader.bits.position());
            if reader.at_block_end() {
                abbreviations = reader.abbreviations();
            }
        }
        if abbreviations.iter().any(|fields| fields.contains(&Field::Blob)) {
            return Err(reader.bits.damaged("a block of LLVM 3.7 has a blob"));
        }
        let (stream, end) = (reader.bits.source(), reader.entry_start);
        Ok(Self { records, spans, stream, bytes, end, id_width, abbreviations })
    }

    /// The records that were added.
    pub fn added(&self) -> impl Iterator<Item = (u32, &[u64])> {
        (self.spans.len()..self.records.len()).map(|index| self.records.get(index))
    }

    /// The block again. `replace` writes what stands in for each old record that `is_outdated`, and
    /// `append` what follows them all.
    pub fn write(
        &self,
        is_outdated: impl Fn(u32) -> bool,
        replace: impl Fn(&mut Writer<'_>),
        append: impl FnOnce(&mut Writer<'_>),
    ) -> Replacement {
        let abbreviations: Vec<_> = self.abbreviations.iter().map(Vec::as_slice).collect();
        let mut writer = Writer::content(self.id_width, &abbreviations);
        let mut copied = self.bytes.start * 8;
        for ((code, _), span) in self.records.iter().zip(&self.spans) {
            if is_outdated(code) {
                writer.copy(self.stream, copied..span.start);
                replace(&mut writer);
                copied = span.end;
            }
        }
        writer.copy(self.stream, copied..self.end);
        append(&mut writer);
        (self.bytes.start - WORD..self.bytes.end, writer.finish())
    }
}

/// A copy of the stream with new blocks inside the one that `outer` has just entered.
pub fn replace_blocks(outer: &Reader<'_>, mut blocks: Vec<Replacement>) -> Vec<u8> {
    let (old, content) = (outer.bits.source(), &outer.scope.bytes);
    let (mut new, mut copied) = (Vec::with_capacity(old.len() + old.len() / 8), 0);
    blocks.sort_by_key(|(bytes, _)| bytes.start);
    for (bytes, block) in blocks {
        new.extend_from_slice(&old[copied..bytes.start]);
        new.extend(block);
        copied = bytes.end;
    }
    new.extend_from_slice(&old[copied..]);
    let words = (content.len() + new.len() - old.len()) / WORD;
    new[content.start - WORD..content.start].copy_from_slice(&(words as u32).to_le_bytes());
    new
}
