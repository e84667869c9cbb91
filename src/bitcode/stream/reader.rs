//! Reads a bitstream one entry at a time.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{
    BitReader, CHAR6, DEFINE_ABBREVIATION, END_BLOCK, ENTER_BLOCK, FIRST_ABBREVIATION, Field,
    Record, SIGNATURE, TOP_LEVEL_WIDTH, UNABBREVIATED, is_bitcode,
};
use crate::bitcode::codes::{block, block_info};
use crate::bitcode::{Error, Result};

/// Literals take no bits, so without a limit a short stream could yield endless operands.
const MAX_FIELDS: usize = 64;
/// Each block starts with a copy of its shared abbreviations.
const MAX_SHARED_ABBREVIATIONS: usize = 256;
const MAX_DEPTH: usize = 64;
const LARGE_CODE: &str = "a record's code is too large";

/// What [`Reader::advance`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    /// The start of a block with this ID. The reader is now inside it.
    Block(u32),
    /// A record.
    Record,
    /// The end of the current block or, outside any block, of the stream.
    End,
}

#[derive(Clone)]
pub(super) struct Scope {
    pub id_width: u32,
    /// Where this block's own entries start in [`Reader::active`].
    first_abbreviation: usize,
    /// The block's content, in bytes.
    pub bytes: Range<usize>,
}

/// A cursor over a bitstream. It applies abbreviations and `BLOCKINFO` blocks itself.
#[derive(Clone)]
pub struct Reader<'a> {
    pub(super) bits: BitReader<'a>,
    pub(super) scope: Scope,
    pub(super) outer_scopes: Vec<Scope>,
    /// The bit at which the last entry began.
    pub(super) entry_start: usize,
    /// The fields of every abbreviation seen; an abbreviation is a range of them.
    fields: Vec<Field>,
    /// The abbreviations of all open blocks, outermost first.
    active: Vec<Range<usize>>,
    /// The abbreviations that `BLOCKINFO` gives to each block ID.
    shared: FxHashMap<u32, Vec<Range<usize>>>,
}

impl<'a> Reader<'a> {
    /// Starts after the signature.
    pub fn new(bytes: &'a [u8]) -> Result<Self> {
        if !is_bitcode(bytes) {
            return Err(Error::NotBitcode);
        }
        let mut bits = BitReader::new(bytes);
        bits.bytes(SIGNATURE.len())?;
        Ok(Self {
            bits,
            scope: Scope {
                id_width: TOP_LEVEL_WIDTH,
                first_abbreviation: 0,
                bytes: 0..bytes.len(),
            },
            outer_scopes: Vec::new(),
            entry_start: 0,
            fields: Vec::new(),
            active: Vec::new(),
            shared: FxHashMap::default(),
        })
    }

    /// Moves past the next entry. If that is a record, it is stored in `record`.
    pub fn advance(&mut self, record: &mut Record<'a>) -> Result<Entry> {
        loop {
            // Containers and archives pad the stream; no block fits in two words.
            if self.outer_scopes.is_empty() && self.bits.remaining() <= 64 {
                return Ok(Entry::End);
            }
            self.entry_start = self.bits.position();
            match self.bits.fixed(self.scope.id_width)? {
                END_BLOCK => return self.end_block().map(|()| Entry::End),
                ENTER_BLOCK => match self.enter_block()? {
                    block::BLOCK_INFO => self.read_block_info(record)?,
                    id => return Ok(Entry::Block(id)),
                },
                DEFINE_ABBREVIATION => {
                    let abbreviation = self.read_abbreviation()?;
                    self.active.push(abbreviation);
                }
                id => return self.read_record(id, record).map(|()| Entry::Record),
            }
        }
    }

    /// Reads the next record of a block that holds no blocks; `false` at its end.
    pub fn next_record(&mut self, record: &mut Record<'a>) -> Result<bool> {
        match self.advance(record)? {
            Entry::Block(_) => Err(self.bits.damaged("a block is nested where none belongs")),
            entry => Ok(entry == Entry::Record),
        }
    }

    /// Enters the next block with this ID directly inside the current one; `false` if that ends first.
    pub fn find_block(&mut self, id: u32) -> Result<bool> {
        let mut record = Record::default();
        loop {
            match self.advance(&mut record)? {
                Entry::Block(found) if found == id => return Ok(true),
                Entry::Block(_) => self.skip_block()?,
                Entry::Record => {}
                Entry::End => return Ok(false),
            }
        }
    }

    /// Leaves the current block without reading the rest of it.
    pub fn skip_block(&mut self) -> Result<()> {
        self.bits.align()?;
        self.bits.bytes(self.scope.bytes.end.saturating_sub(self.bits.offset()))?;
        self.end_block()
    }

    /// Whether the next entry ends the current block.
    pub(in crate::bitcode) fn at_block_end(&self) -> bool {
        self.bits.clone().fixed(self.scope.id_width) == Ok(END_BLOCK)
    }

    /// The abbreviations that the current block has so far, in the order of their IDs.
    pub(super) fn abbreviations(&self) -> Vec<Vec<Field>> {
        let own = &self.active[self.scope.first_abbreviation..];
        own.iter().map(|range| self.fields[range.clone()].to_vec()).collect()
    }

    fn enter_block(&mut self) -> Result<u32> {
        let id = self.bits.vbr(8)?;
        let id_width = self.bits.vbr(4)?;
        self.bits.align()?;
        let length = self.bits.fixed(32)? * 4;
        let (Ok(id), 2..=32) = (u32::try_from(id), id_width) else {
            return Err(self.bits.damaged("a block's header is out of range"));
        };
        if length > self.bits.remaining() as u64 / 8 {
            return Err(self.bits.damaged("a block is longer than the bytes that remain"));
        }
        if self.outer_scopes.len() == MAX_DEPTH {
            return Err(self.bits.damaged("blocks are nested too deeply"));
        }
        let inner = Scope {
            id_width: id_width as u32,
            first_abbreviation: self.active.len(),
            bytes: self.bits.offset()..self.bits.offset() + length as usize,
        };
        self.outer_scopes.push(std::mem::replace(&mut self.scope, inner));
        self.active.extend_from_slice(self.shared.get(&id).map_or(&[], Vec::as_slice));
        Ok(id)
    }

    fn end_block(&mut self) -> Result<()> {
        self.bits.align()?;
        let Some(outer) = self.outer_scopes.pop() else { return Ok(()) };
        if self.bits.offset() != self.scope.bytes.end {
            return Err(self.bits.damaged("a block does not end where its header says"));
        }
        self.active.truncate(self.scope.first_abbreviation);
        self.scope = outer;
        Ok(())
    }

    fn read_block_info(&mut self, record: &mut Record<'a>) -> Result<()> {
        let mut subject = None;
        loop {
            match (self.bits.fixed(self.scope.id_width)?, subject) {
                (END_BLOCK, _) => return self.end_block(),
                (DEFINE_ABBREVIATION, Some(block)) => {
                    let abbreviation = self.read_abbreviation()?;
                    let shared = self.shared.entry(block).or_default();
                    if shared.len() == MAX_SHARED_ABBREVIATIONS {
                        return Err(self.bits.damaged("a block has too many abbreviations"));
                    }
                    shared.push(abbreviation);
                }
                (UNABBREVIATED, _) => {
                    self.read_record(UNABBREVIATED, record)?;
                    if record.code == block_info::SET_BLOCK {
                        subject = record.operands.first().and_then(|&id| id.try_into().ok());
                    }
                }
                _ => return Err(self.bits.damaged("BLOCKINFO has an entry out of place")),
            }
        }
    }

    fn read_abbreviation(&mut self) -> Result<Range<usize>> {
        let start = self.fields.len();
        for _ in 0..self.bits.count(5)? {
            let field = self.read_field()?;
            self.fields.push(field);
        }
        let scalars = match &self.fields[start..] {
            [scalars @ .., Field::Array, Field::Fixed(_) | Field::Vbr(_) | Field::Char6]
            | [scalars @ .., Field::Blob]
            | scalars => scalars,
        };
        let misplaced = scalars.iter().any(|field| matches!(field, Field::Array | Field::Blob));
        if misplaced || !(1..=MAX_FIELDS).contains(&scalars.len()) {
            return Err(self.bits.damaged("an abbreviation is malformed"));
        }
        Ok(start..self.fields.len())
    }

    fn read_field(&mut self) -> Result<Field> {
        if self.bits.fixed(1)? == 1 {
            return self.bits.vbr(8).map(Field::Literal);
        }
        let encoding = self.bits.fixed(3)?;
        let width = if matches!(encoding, 1 | 2) { self.bits.vbr(5)? } else { 0 };
        match (encoding, width) {
            (1 | 2, 0) => Ok(Field::Literal(0)),
            (1, 1..=32) => Ok(Field::Fixed(width as u8)),
            (2, 2..=32) => Ok(Field::Vbr(width as u8)),
            (3, _) => Ok(Field::Array),
            (4, _) => Ok(Field::Char6),
            (5, _) => Ok(Field::Blob),
            _ => Err(self.bits.damaged("an abbreviation has an unknown encoding")),
        }
    }

    fn read_record(&mut self, id: u64, record: &mut Record<'a>) -> Result<()> {
        record.operands.clear();
        record.blob = &[];
        let Some(index) = id.checked_sub(FIRST_ABBREVIATION) else {
            return read_unabbreviated(&mut self.bits, record);
        };
        let Some(range) = self.active[self.scope.first_abbreviation..].get(index as usize) else {
            return Err(self.bits.damaged("a record uses an undefined abbreviation"));
        };
        let fields = &self.fields[range.clone()];
        let bits = &mut self.bits;
        let code = read_scalar(bits, fields[0])?;
        record.code = code.try_into().map_err(|_| bits.damaged(LARGE_CODE))?;
        for &field in &fields[1..] {
            match field {
                Field::Array => {
                    return read_array(bits, fields[fields.len() - 1], &mut record.operands);
                }
                Field::Blob => {
                    let length = bits.count(6)?;
                    bits.align()?;
                    record.blob = bits.bytes(length)?;
                    bits.align()?;
                }
                scalar => record.operands.push(read_scalar(bits, scalar)?),
            }
        }
        Ok(())
    }
}

/// Most of a module's bits pass through here.
#[inline(always)]
fn read_unabbreviated(bits: &mut BitReader<'_>, record: &mut Record<'_>) -> Result<()> {
    // A local copy stays in registers.
    let mut cursor = bits.clone();
    record.code = cursor.vbr(6)?.try_into().map_err(|_| cursor.damaged(LARGE_CODE))?;
    let count = cursor.count(6)?;
    cursor.extend_vbr6(&mut record.operands, count)?;
    *bits = cursor;
    Ok(())
}

fn read_array(bits: &mut BitReader<'_>, element: Field, operands: &mut Vec<u64>) -> Result<()> {
    let start = operands.len();
    operands.resize(start + bits.count(6)?, 0);
    let mut cursor = bits.clone();
    let mut slots = operands[start..].iter_mut();
    match element {
        // Embedded sources are these, so they get a loop of their own.
        Field::Fixed(8) => slots.try_for_each(|slot| cursor.fixed(8).map(|value| *slot = value)),
        _ => {
            slots.try_for_each(|slot| read_scalar(&mut cursor, element).map(|value| *slot = value))
        }
    }?;
    *bits = cursor;
    Ok(())
}

#[inline(always)]
fn read_scalar(bits: &mut BitReader<'_>, field: Field) -> Result<u64> {
    match field {
        Field::Literal(value) => Ok(value),
        Field::Fixed(width) => bits.fixed(width.into()),
        Field::Vbr(width) => bits.vbr(width.into()),
        Field::Char6 => bits.fixed(6).map(|index| CHAR6[index as usize].into()),
        Field::Array | Field::Blob => Err(bits.damaged("an abbreviation is malformed")),
    }
}
