//! Metadata: strings, nodes and names.

use super::debug_index::DebugIndex;
use super::numbering::Numbering;
use super::{debug_info, dialect};
use crate::bitcode::codes::block;
use crate::bitcode::codes::metadata::*;
use crate::bitcode::stream::{Abbreviation, BitReader, Reader, Record, Writer};
use crate::bitcode::{Error, Result, debug_links};

/// The named metadata that makes LLVM 16 number things at module level. Its first node lists all
/// that functions refer to, in their order. Neither it nor its nodes are written out.
pub const ANCHOR_METADATA: &str = "dxil.transcode.anchor";

/// The module's metadata as LLVM 16 wrote it.
#[derive(Default)]
struct Table<'a> {
    /// By number. A string has its bytes in the blob.
    numbered: Vec<Record<'a>>,
    /// Each name, and the numbers of its nodes.
    named: Vec<(Record<'a>, Vec<u64>)>,
    anchor: Option<Vec<u64>>,
    links: Vec<u64>,
}

/// Writes the module's metadata. Debug info takes integers from its `constants`, which are
/// numbered after its `globals`.
pub fn write_module(
    writer: &mut Writer<'_>,
    records: Vec<Record<'_>>,
    constants: &[Record<'_>],
    globals: u64,
) -> Result<Numbering> {
    let mut table = Table::new(records)?;
    let is_plain =
        |record: &Record<'_>| matches!(record.code, STRING | VALUE | NODE | DISTINCT_NODE);
    let index = if table.numbered.iter().all(is_plain) {
        DebugIndex::default()
    } else {
        DebugIndex::new(&table.numbered, &table.links, constants, globals)
    };
    let roots = table.roots();
    let numbering = Numbering::new(&mut table.numbered, roots.into_iter(), |record, number| {
        match record.code {
            STRING | VALUE => {}
            NODE | DISTINCT_NODE => index.unwrap_variables(&mut record.operands),
            _ => debug_info::convert(record, number, &index)?,
        }
        Ok(())
    })?;

    let abbreviations = dialect::module_metadata(|code| match code {
        NAME => !table.named.is_empty(),
        _ => numbering.order.iter().any(|&old| table.numbered[old].code == code),
    });
    dialect::open(writer, block::METADATA);
    writer.define(&abbreviations);
    let mut spelling = Record::default();
    for &old in &numbering.order {
        write_numbered(
            writer,
            &abbreviations,
            &numbering,
            &mut table.numbered[old],
            &mut spelling,
        )?;
    }
    for (name, nodes) in &mut table.named {
        nodes.iter_mut().try_for_each(|node| numbering.renumber(node))?;
        writer.record_as(&abbreviations, NAME, &name.operands);
        writer.plain(NAMED_NODE, nodes);
    }
    writer.end();
    Ok(numbering)
}

/// Passes a function's own metadata. The anchor leaves only its instructions there.
pub fn write_local(
    reader: &mut Reader<'_>,
    writer: &mut Writer<'_>,
    numbering: &Numbering,
) -> Result<()> {
    let mut records = Table::new(reader.records()?)?.numbered;
    if records.is_empty() {
        return Ok(());
    }
    dialect::open(writer, block::METADATA);
    let mut spelling = Record::default();
    for record in &mut records {
        if !matches!(record.code, STRING | VALUE | NODE | DISTINCT_NODE) {
            return Err(record.unlisted("local metadata"));
        }
        write_numbered(writer, &[], numbering, record, &mut spelling)?;
    }
    writer.end();
    Ok(())
}

/// `spelling` is room for a string's operands.
fn write_numbered(
    writer: &mut Writer<'_>,
    abbreviations: &[Abbreviation],
    numbering: &Numbering,
    record: &mut Record<'_>,
    spelling: &mut Record<'_>,
) -> Result<()> {
    if record.code == STRING {
        spelling.operands.clear();
        spelling.push_bytes(record.blob);
        writer.record_as(abbreviations, STRING, &spelling.operands);
    } else {
        numbering.renumber_operands(record)?;
        writer.record_as(abbreviations, record.code, &record.operands);
    }
    Ok(())
}

impl<'a> Table<'a> {
    fn new(records: Vec<Record<'a>>) -> Result<Self> {
        let mut table = Self { numbered: Vec::with_capacity(records.len()), ..Self::default() };
        let mut records = records.into_iter();
        while let Some(record) = records.next() {
            match record.code {
                STRINGS => table.add_strings(&record)?,
                NAME => {
                    let nodes = records.next().filter(|nodes| nodes.code == NAMED_NODE);
                    let nodes = nodes.ok_or_else(|| record.malformed())?.operands;
                    if record.spells(ANCHOR_METADATA) {
                        table.anchor = Some(nodes);
                    } else if record.spells(debug_links::NAME) {
                        table.links = nodes;
                    } else {
                        table.named.push((record, nodes));
                    }
                }
                INDEX_OFFSET | INDEX => {}
                GLOBAL_ATTACHMENT => refuse_attachments_but_debug(&record)?,
                STRING | NAMED_NODE | KIND => return Err(record.unlisted("metadata")),
                _ => table.numbered.push(record),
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
            self.numbered.push(Record { code: STRING, operands: Vec::new(), blob });
        }
        Ok(())
    }

    /// The nodes that have names, then what functions use: with no anchor, that may be anything.
    fn roots(&self) -> Vec<u64> {
        let mut roots: Vec<u64> = self.named.iter().flat_map(|(_, nodes)| nodes).copied().collect();
        match self.anchor.as_ref().and_then(|nodes| self.numbered.get(*nodes.first()? as usize)) {
            Some(used) => roots.extend(used.operands.iter().filter_map(|each| each.checked_sub(1))),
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
