//! All that LLVM 16 writes before the first function body.

use super::table::Table;
use crate::bitcode::codes::{block, module};
use crate::bitcode::stream::{Entry, Reader, Record, Records};
use crate::bitcode::{Error, Result};

/// The records of the module and of its blocks, which DXC writes in another order.
#[derive(Default)]
pub struct Outline<'a> {
    pub string_table: &'a [u8],
    pub globals: Vec<Record<'a>>,
    pub types: Records<'a>,
    pub attribute_groups: Records<'a>,
    pub attribute_lists: Records<'a>,
    pub constants: Records<'a>,
    pub metadata_kinds: Records<'a>,
    pub metadata: Table<'a>,
}

impl<'a> Outline<'a> {
    /// Also returns a reader inside the first body, if there is one. Only the first module is read.
    pub fn read(bitcode: &'a [u8]) -> Result<(Self, Option<Reader<'a>>)> {
        let mut reader = Reader::new(bitcode)?;
        let mut outline = Self { string_table: string_table(reader.clone())?, ..Self::default() };
        if !reader.find_block(block::MODULE)? {
            return Err(Error::Damaged { offset: bitcode.len(), cause: "it holds no module" });
        }
        let mut record = Record::default();
        loop {
            match reader.advance(&mut record)? {
                Entry::Record if is_dropped(&record) => {}
                Entry::Record => outline.globals.push(record.clone()),
                Entry::Block(block::TYPES) => outline.types = Records::read(&mut reader)?,
                Entry::Block(block::ATTRIBUTE_GROUPS) => {
                    outline.attribute_groups = Records::read(&mut reader)?
                }
                Entry::Block(block::ATTRIBUTE_LISTS) => {
                    outline.attribute_lists = Records::read(&mut reader)?
                }
                Entry::Block(block::CONSTANTS) => outline.constants = Records::read(&mut reader)?,
                Entry::Block(block::METADATA_KINDS) => {
                    outline.metadata_kinds = Records::read(&mut reader)?
                }
                Entry::Block(block::METADATA) => outline.metadata = Table::read(&mut reader)?,
                Entry::Block(block::FUNCTION) => return Ok((outline, Some(reader))),
                Entry::Block(id) => skip_dropped_block(&mut reader, id)?,
                Entry::End => return Ok((outline, None)),
            }
        }
    }
}

/// Moves from the end of a body into the next; `false` if the module ends first.
pub fn next_body(reader: &mut Reader<'_>) -> Result<bool> {
    let mut record = Record::default();
    loop {
        match reader.advance(&mut record)? {
            Entry::Record if is_dropped(&record) => {}
            Entry::Record => return Err(record.unlisted("module")),
            Entry::Block(block::FUNCTION) => return Ok(true),
            Entry::Block(id) => skip_dropped_block(reader, id)?,
            Entry::End => return Ok(false),
        }
    }
}

fn string_table(mut reader: Reader<'_>) -> Result<&[u8]> {
    let mut record = Record::default();
    let found = reader.find_block(block::STRTAB)? && reader.next_record(&mut record)?;
    Ok(if found { record.blob } else { &[] })
}

/// Whether 3.7 has no use for a record of the module.
fn is_dropped(record: &Record<'_>) -> bool {
    matches!(record.code, module::VST_OFFSET | module::SOURCE_FILENAME | module::HASH)
}

fn skip_dropped_block(reader: &mut Reader<'_>, id: u32) -> Result<()> {
    match id {
        // The module's symbol table holds only the offsets of bodies.
        block::VALUE_SYMTAB
        | block::USE_LIST
        | block::OPERAND_BUNDLE_TAGS
        | block::SYNC_SCOPE_NAMES => reader.skip_block(),
        _ => Err(Error::inexpressible(format!("block {id}"))),
    }
}
