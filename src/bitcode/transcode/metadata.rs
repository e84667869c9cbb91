//! Metadata: strings, nodes and names.

use super::debug_index::DebugIndex;
use super::numbering::Numbering;
use super::table::Table;
use super::{debug_info, dialect};
use crate::bitcode::Result;
use crate::bitcode::codes::block;
use crate::bitcode::codes::metadata::*;
use crate::bitcode::stream::{Reader, Record, Records, Writer};

/// Writes the module's metadata. Debug info takes integers from its `constants`, which are
/// numbered after its `globals`.
pub fn write_module(
    writer: &mut Writer<'_>,
    mut table: Table<'_>,
    constants: &Records<'_>,
    globals: u64,
) -> Result<Numbering> {
    let has_debug_info = table.numbered.iter().any(|(code, _)| is_debug_info(code));
    let index =
        has_debug_info.then(|| DebugIndex::new(&table.numbered, &table.links, constants, globals));
    let roots = table.roots();
    let mut record = Record::default();
    let numbering = Numbering::new(&mut table.numbered, roots.into_iter(), |records, number| {
        let Some(index) = &index else { return Ok(()) };
        records.load(number, &mut record);
        match record.code {
            STRING | VALUE => return Ok(()),
            NODE | DISTINCT_NODE => index.unwrap_variables(&mut record.operands),
            _ => debug_info::convert(&mut record, number as u64, index)?,
        }
        records.replace(number, &record);
        Ok(())
    })?;

    let abbreviations = dialect::module_metadata(|code| match code {
        NAME => !table.named.is_empty(),
        _ if is_debug_info(code) && !has_debug_info => false,
        _ => numbering.order.iter().any(|&old| table.numbered.get(old).0 == code),
    });
    dialect::open(writer, block::METADATA);
    writer.define(&abbreviations);
    for &old in &numbering.order {
        match table.numbered.get(old) {
            (STRING, _) => writer.string(&abbreviations[0], table.numbered.blob(old)),
            (VALUE, operands) => writer.plain(VALUE, operands),
            (code, _) => {
                table.numbered.load(old, &mut record);
                numbering.renumber_operands(code, &mut record.operands)?;
                let choices = if is_debug_info(code) { &abbreviations[..] } else { &[] };
                writer.record_as(choices, code, &record.operands);
            }
        }
    }
    for (name, nodes) in &mut table.named {
        nodes.iter_mut().try_for_each(|node| numbering.renumber(node))?;
        writer.record_as(&abbreviations, NAME, name);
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
    let records = Table::read(reader)?.numbered;
    if records.len() == 0 {
        return Ok(());
    }
    dialect::open(writer, block::METADATA);
    let mut record = Record::default();
    for index in 0..records.len() {
        records.load(index, &mut record);
        if is_debug_info(record.code) {
            return Err(record.unlisted("local metadata"));
        }
        numbering.renumber_operands(record.code, &mut record.operands)?;
        record.push_bytes(records.blob(index));
        writer.plain(record.code, &record.operands);
    }
    writer.end();
    Ok(())
}

fn is_debug_info(code: u32) -> bool {
    !matches!(code, STRING | VALUE | NODE | DISTINCT_NODE)
}
