//! Turns LLVM 16's bitcode into LLVM 3.7's.
//!
//! Types, values and metadata keep their numbers, so a record is rewritten without knowing what
//! its operands refer to. A record that is not listed is refused. Each file handles one block.

mod attributes;
mod blocks;
mod constants;
mod debug_index;
mod debug_info;
mod function;
mod globals;
mod metadata;
mod types;

use rustc_hash::{FxHashMap, FxHashSet};

use super::codes::block;
use super::stream::{Entry, Reader, Record, Writer};
use super::{Error, Result};

/// The named metadata that lists what must be numbered at module level. It is not written out.
pub const ANCHOR_METADATA: &str = "dxil.transcode.anchor";

/// Turns bitcode that LLVM 16 wrote, with typed pointers, into DXIL's bitcode.
///
/// Arrays of `half` and debug info need the module to be prepared before it is written, which
/// [`write_dxil`](crate::llvm::io::write_dxil) does.
pub fn transcode(bitcode: &[u8]) -> Result<Vec<u8>> {
    let mut reader = Reader::new(bitcode)?;
    let string_table = find_string_table(reader.clone())?;
    // Only the first module is read, and it precedes its string table.
    if !reader.find_block(block::MODULE)? {
        return Err(Error::Damaged { offset: bitcode.len(), cause: "it holds no module" });
    }
    let mut transcoder = Transcoder {
        bitcode,
        reader,
        writer: Writer::default(),
        record: Record::default(),
        string_table,
        global_names: Vec::new(),
        empty_attribute_groups: FxHashSet::default(),
        types: Vec::new(),
        half_constants: FxHashMap::default(),
        metadata_kinds: Vec::new(),
        used_metadata_kinds: FxHashSet::default(),
    };
    transcoder.module()?;
    Ok(transcoder.writer.finish())
}

fn find_string_table(mut reader: Reader<'_>) -> Result<&[u8]> {
    let mut record = Record::default();
    let found = reader.find_block(block::STRTAB)? && reader.next_record(&mut record)?;
    Ok(if found { record.blob } else { &[] })
}

struct Transcoder<'a> {
    bitcode: &'a [u8],
    reader: Reader<'a>,
    writer: Writer<'static>,
    /// The record being rewritten, in place.
    record: Record<'a>,
    string_table: &'a [u8],
    /// By value number.
    global_names: Vec<&'a [u8]>,
    /// The groups that had only attributes newer than 3.7.
    empty_attribute_groups: FxHashSet<u64>,
    /// By type number.
    types: Vec<types::Type>,
    /// The value number of each module-level `half`, by its bits.
    half_constants: FxHashMap<u64, u64>,
    metadata_kinds: Vec<Record<'a>>,
    used_metadata_kinds: FxHashSet<u64>,
}

impl Transcoder<'_> {
    fn module(&mut self) -> Result<()> {
        self.writer.enter(blocks::MODULE);
        self.writer.share_abbreviations(blocks::REPEATED);
        // 3.7 stops reading at the first body, so names and metadata kinds go before it.
        let mut bodies_start = None;
        loop {
            match self.reader.advance(&mut self.record)? {
                Entry::Record if bodies_start.is_none() => self.module_record()?,
                Entry::Record => self.trailing_module_record()?,
                Entry::Block(block::FUNCTION) => {
                    bodies_start.get_or_insert_with(|| self.write_global_names());
                    self.function()?;
                }
                Entry::Block(id) => self.module_block(id)?,
                Entry::End => break,
            }
        }
        let bodies_start = bodies_start.unwrap_or_else(|| self.write_global_names());
        let bodies_end = self.writer.offset();
        self.write_used_metadata_kinds();
        self.writer.move_back(bodies_end, bodies_start);
        Ok(())
    }

    fn module_block(&mut self, id: u32) -> Result<()> {
        match id {
            block::ATTRIBUTE_GROUPS => self.attribute_groups(),
            block::ATTRIBUTE_LISTS => self.attribute_lists(),
            block::TYPES => self.type_table(),
            block::CONSTANTS => self.module_constants(),
            block::METADATA_KINDS => self.read_metadata_kinds(),
            block::METADATA => self.module_metadata(),
            // The symbol table holds only the offsets of bodies.
            block::VALUE_SYMTAB
            | block::USE_LIST
            | block::OPERAND_BUNDLE_TAGS
            | block::SYNC_SCOPE_NAMES => self.reader.skip_block(),
            _ => Err(Error::inexpressible(format!("block {id}"))),
        }
    }

    /// Reads the next record of a block that holds no blocks; `false` at its end.
    fn next_record(&mut self) -> Result<bool> {
        self.reader.next_record(&mut self.record)
    }

    /// Writes the current record as it now stands.
    fn emit(&mut self) {
        self.writer.record(self.record.code, &self.record.operands);
    }
}

/// The error for a record that is not listed.
fn unknown(block: &str, record: &Record<'_>) -> Error {
    Error::inexpressible(format!("{block} record {}", record.code))
}
