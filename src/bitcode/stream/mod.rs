//! The bitstream under all bitcode: nested blocks of records, packed by abbreviations.

mod abbreviation;
mod bits;
mod reader;
mod records;
mod reopened;
mod splice;
mod writer;

pub(super) use abbreviation::Abbreviation;
pub(super) use bits::BitReader;
pub use reader::{Entry, Reader};
pub(super) use records::Records;
pub(super) use reopened::{Reopened, replace_blocks};
pub(super) use splice::{TrailingOperand, append_to_block};
pub use writer::{Block, Writer};

use super::{Error, Result};

const SIGNATURE: [u8; 4] = *b"BC\xC0\xDE";

/// The width of abbreviation IDs outside any block.
const TOP_LEVEL_WIDTH: u32 = 2;

// The abbreviation IDs that every block has.
const END_BLOCK: u64 = 0;
const ENTER_BLOCK: u64 = 1;
const DEFINE_ABBREVIATION: u64 = 2;
const UNABBREVIATED: u64 = 3;
const FIRST_ABBREVIATION: u64 = 4;

const CHAR6: &[u8; 64] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

/// Whether the bytes start as bare bitcode does.
pub fn is_bitcode(bytes: &[u8]) -> bool {
    bytes.starts_with(&SIGNATURE)
}

/// How an abbreviation stores one field. The first field is the record's code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    /// Always this value, in no bits.
    Literal(u64),
    /// A number of 1 to 32 bits.
    Fixed(u8),
    /// A number in chunks of 2 to 32 bits.
    Vbr(u8),
    /// A letter, a digit, `.` or `_`.
    Char6,
    /// All remaining operands, each stored as the next field says, which is the last.
    Array,
    /// Bytes that follow the operands. Only read, since LLVM 3.7's modules have none.
    Blob,
}

/// One record. Reading into the same one again reuses its memory.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record<'a> {
    /// What the record is, within its block.
    pub code: u32,
    /// Its numbers; a string has one for each byte.
    pub operands: Vec<u64>,
    /// Its trailing bytes, if any.
    pub blob: &'a [u8],
}

impl Record<'_> {
    /// The error for a record whose operands do not suit its code.
    pub(super) fn malformed(&self) -> Error {
        Error::Operands { code: self.code }
    }

    /// The error for a record that has no counterpart in 3.7; `kind` says where it stands.
    pub(super) fn unlisted(&self, kind: &str) -> Error {
        Error::unlisted(kind, self.code)
    }

    /// The leading operands.
    pub(super) fn fields<const N: usize>(&self) -> Result<[u64; N]> {
        self.operands.first_chunk().copied().ok_or_else(|| self.malformed())
    }

    /// Whether the operands are the bytes of `text`.
    pub(super) fn spells(&self, text: &str) -> bool {
        self.operands.iter().copied().eq(text.bytes().map(u64::from))
    }

    /// Appends one operand for each byte.
    pub(super) fn push_bytes(&mut self, bytes: &[u8]) {
        self.operands.extend(bytes.iter().copied().map(u64::from));
    }
}
