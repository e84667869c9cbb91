//! Writes a bitstream, choosing an abbreviation for each record.

use std::ops::Range;

use super::abbreviation::{Abbreviation, char6, holds_record, split_array};
use super::bits::BitWriter;
use super::{
    DEFINE_ABBREVIATION, END_BLOCK, ENTER_BLOCK, FIRST_ABBREVIATION, Field, SIGNATURE,
    TOP_LEVEL_WIDTH, UNABBREVIATED,
};
use crate::bitcode::codes::{block, block_info};

/// A kind of block, with the abbreviations that its records may take.
#[derive(Clone, Copy, Debug)]
pub struct Block<'a> {
    /// The block's ID.
    pub id: u32,
    /// Tried in order. Each starts with a [`Field::Literal`] that is its record code.
    pub abbreviations: &'a [&'a [Field]],
}

struct Scope<'a> {
    id_width: u32,
    abbreviations: &'a [&'a [Field]],
    /// The byte after the block's length word.
    start: usize,
}

/// Builds a bitstream in memory.
pub struct Writer<'a> {
    bits: BitWriter,
    scope: Scope<'a>,
    outer_scopes: Vec<Scope<'a>>,
    shared: &'a [Block<'a>],
}

impl Default for Writer<'_> {
    /// Starts a stream with the bitcode signature.
    fn default() -> Self {
        let mut bits = BitWriter::default();
        bits.bytes.extend(SIGNATURE);
        let scope = Scope { id_width: TOP_LEVEL_WIDTH, abbreviations: &[], start: 0 };
        Self { bits, scope, outer_scopes: Vec::new(), shared: &[] }
    }
}

impl<'a> Writer<'a> {
    /// Continues a block whose content began at the byte `start`.
    pub(super) fn resume(bits: BitWriter, id_width: u32, start: usize) -> Self {
        let top_level = Self::default().scope;
        let scope = Scope { id_width, abbreviations: &[], start };
        Self { bits, scope, outer_scopes: vec![top_level], shared: &[] }
    }

    /// Starts a block's length word and content, for a stream that already has its header.
    pub(super) fn content(id_width: u32, abbreviations: &'a [&'a [Field]]) -> Self {
        let mut bits = BitWriter::default();
        bits.fixed(0, 32);
        let start = bits.bytes.len();
        let mut writer = Self::resume(bits, id_width, start);
        writer.scope.abbreviations = abbreviations;
        writer
    }

    /// Writes entries of another stream as they are. They must hold no block and no blob.
    pub(super) fn copy(&mut self, source: &[u8], bits: Range<usize>) {
        self.bits.copy(source, bits);
    }

    /// Writes the stream's one `BLOCKINFO` block, so that these blocks need not define their
    /// abbreviations each time they occur.
    pub fn share_abbreviations(&mut self, blocks: &'a [Block<'a>]) {
        self.enter(Block { id: block::BLOCK_INFO, abbreviations: &[] });
        for block in blocks {
            self.record(block_info::SET_BLOCK, &[block.id.into()]);
            self.define_abbreviations(block);
        }
        self.end();
        self.shared = blocks;
    }

    /// Opens a block inside the current one.
    pub fn enter(&mut self, block: Block<'a>) {
        let id_count = FIRST_ABBREVIATION + block.abbreviations.len() as u64;
        // Tools recognise a module by its first bytes, which hold a width of 3.
        let id_width = id_count.next_power_of_two().ilog2().max(3);
        self.open(block.id, id_width);
        self.scope.abbreviations = block.abbreviations;
        if !self.shared.iter().any(|shared| shared.id == block.id) {
            self.define_abbreviations(&block);
        }
    }

    /// Opens a block whose abbreviations the caller defines and chooses.
    pub(in crate::bitcode) fn open(&mut self, id: u32, id_width: u32) {
        self.bits.fixed(ENTER_BLOCK, self.scope.id_width);
        self.bits.vbr(id.into(), 8);
        self.bits.vbr(id_width.into(), 4);
        self.bits.align();
        self.bits.fixed(0, 32);
        let inner = Scope { id_width, abbreviations: &[], start: self.bits.bytes.len() };
        self.outer_scopes.push(std::mem::replace(&mut self.scope, inner));
    }

    /// Closes the current block, if there is one.
    pub fn end(&mut self) {
        let Some(outer) = self.outer_scopes.pop() else { return };
        self.bits.fixed(END_BLOCK, self.scope.id_width);
        self.bits.align();
        let (header, body) = self.bits.bytes.split_at_mut(self.scope.start);
        let words = (body.len() / 4) as u32;
        header[self.scope.start - 4..].copy_from_slice(&words.to_le_bytes());
        self.scope = outer;
    }

    /// Writes a record with the first of the block's abbreviations that can hold it, or with none.
    pub fn record(&mut self, code: u32, operands: &[u64]) {
        let mut abbreviations = (FIRST_ABBREVIATION..).zip(self.scope.abbreviations);
        match abbreviations.find(|(_, fields)| holds_record(fields, code, operands)) {
            Some((id, fields)) => self.abbreviated(id, fields, code, operands),
            None => self.plain(code, operands),
        }
    }

    /// Writes a record with the first of `choices` that can hold it, or with none.
    #[inline(always)]
    pub(in crate::bitcode) fn record_as(
        &mut self,
        choices: &[Abbreviation],
        code: u32,
        operands: &[u64],
    ) {
        for choice in choices {
            if holds_record(choice.fields(), code, operands) {
                return self.abbreviated(choice.id, choice.fields(), code, operands);
            }
        }
        self.plain(code, operands);
    }

    /// Writes a record with no abbreviation.
    pub(in crate::bitcode) fn plain(&mut self, code: u32, operands: &[u64]) {
        self.bits.fixed(UNABBREVIATED, self.scope.id_width);
        self.bits.vbr(code.into(), 6);
        self.bits.vbr(operands.len() as u64, 6);
        operands.iter().for_each(|&operand| self.bits.vbr(operand, 6));
    }

    /// Writes a string with an abbreviation that is a code and an array of bytes.
    pub(in crate::bitcode) fn string(&mut self, abbreviation: &Abbreviation, bytes: &[u8]) {
        self.bits.fixed(abbreviation.id, self.scope.id_width);
        self.bits.vbr(bytes.len() as u64, 6);
        self.bits.all_bytes(bytes);
    }

    /// Defines abbreviations for the current block or, in `BLOCKINFO`, for the one last set.
    pub(in crate::bitcode) fn define(&mut self, abbreviations: &[Abbreviation]) {
        abbreviations.iter().for_each(|each| self.define_abbreviation(each.fields()));
    }

    fn abbreviated(&mut self, id: u64, fields: &[Field], code: u32, operands: &[u64]) {
        self.bits.fixed(id, self.scope.id_width);
        self.scalar(fields[0], code.into());
        let (scalars, element) = split_array(&fields[1..]);
        for (&field, &operand) in scalars.iter().zip(operands) {
            self.scalar(field, operand);
        }
        if let Some(element) = element {
            let elements = &operands[scalars.len()..];
            self.bits.vbr(elements.len() as u64, 6);
            match element {
                // Names are these, and a known encoding makes the loop much shorter.
                Field::Char6 => elements.iter().for_each(|&each| self.scalar(Field::Char6, each)),
                _ => elements.iter().for_each(|&operand| self.scalar(element, operand)),
            }
        }
    }

    /// Closes all open blocks and returns the stream.
    pub fn finish(mut self) -> Vec<u8> {
        while !self.outer_scopes.is_empty() {
            self.end();
        }
        self.bits.align();
        self.bits.bytes
    }

    /// The current byte offset. Exact only just after a block has ended.
    pub(in crate::bitcode) fn offset(&self) -> usize {
        self.bits.bytes.len()
    }

    /// Moves the blocks written since the offset `from` back to the earlier offset `to`.
    pub(in crate::bitcode) fn move_back(&mut self, from: usize, to: usize) {
        let length = self.offset() - from;
        self.bits.bytes[to..].rotate_right(length);
    }

    #[inline(always)]
    fn scalar(&mut self, field: Field, value: u64) {
        match field {
            Field::Fixed(width) => self.bits.fixed(value, width.into()),
            Field::Vbr(width) => self.bits.vbr(value, width.into()),
            Field::Char6 => self.bits.fixed(char6(value).unwrap_or_default().into(), 6),
            Field::Literal(_) | Field::Array | Field::Blob => {}
        }
    }

    fn define_abbreviations(&mut self, block: &Block<'_>) {
        block.abbreviations.iter().for_each(|fields| self.define_abbreviation(fields));
    }

    fn define_abbreviation(&mut self, fields: &[Field]) {
        self.bits.fixed(DEFINE_ABBREVIATION, self.scope.id_width);
        self.bits.vbr(fields.len() as u64, 5);
        fields.iter().for_each(|&field| self.define_field(field));
    }

    fn define_field(&mut self, field: Field) {
        let (encoding, width) = match field {
            Field::Literal(value) => {
                self.bits.fixed(1, 1);
                return self.bits.vbr(value, 8);
            }
            Field::Fixed(width) => (1, Some(width)),
            Field::Vbr(width) => (2, Some(width)),
            Field::Array => (3, None),
            Field::Char6 => (4, None),
            Field::Blob => (5, None),
        };
        self.bits.fixed(0, 1);
        self.bits.fixed(encoding, 3);
        if let Some(width) = width {
            self.bits.vbr(width.into(), 5);
        }
    }
}
