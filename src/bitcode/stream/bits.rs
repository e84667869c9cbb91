//! Numbers of any width, least significant bit first.

use std::ops::Range;

use crate::bitcode::{Error, Result};

const ENDS_EARLY: &str = "it ends early";
const TOO_WIDE: &str = "a number is wider than 64 bits";

/// A position in a slice of bytes, counted in bits.
#[derive(Clone)]
pub struct BitReader<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl<'a> BitReader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    /// The number of whole bytes read.
    pub fn offset(&self) -> usize {
        self.position / 8
    }

    /// The number of bits read.
    pub fn position(&self) -> usize {
        self.position
    }

    /// A reader that is `bits` behind this one.
    pub fn behind(&self, bits: usize) -> Option<Self> {
        Some(Self { bytes: self.bytes, position: self.position.checked_sub(bits)? })
    }

    /// All the bytes, read or not.
    pub fn source(&self) -> &'a [u8] {
        self.bytes
    }

    /// A writer that holds the bits read so far.
    pub fn copy_start(&self) -> BitWriter {
        let (words, rest) = self.bytes.split_at(self.position / 32 * 4);
        let pending_width = (self.position % 32) as u32;
        let pending = Self::new(rest).fixed(pending_width).unwrap_or_default();
        BitWriter { bytes: words.to_vec(), pending, pending_width }
    }

    pub fn remaining(&self) -> usize {
        self.bytes.len() * 8 - self.position
    }

    #[inline(always)]
    pub fn damaged(&self, cause: &'static str) -> Error {
        Error::Damaged { offset: self.position / 8, cause }
    }

    /// Reads up to 56 bits.
    #[inline(always)]
    pub fn fixed(&mut self, width: u32) -> Result<u64> {
        let start = self.position / 8;
        let word = match self.bytes.get(start..start + 8).and_then(<[u8]>::first_chunk) {
            Some(word) => *word,
            None => self.clone().last_word(width)?,
        };
        let value = u64::from_le_bytes(word) >> (self.position % 8);
        self.position += width as usize;
        Ok(value & ((1 << width) - 1))
    }

    #[cold]
    fn last_word(self, width: u32) -> Result<[u8; 8]> {
        let rest = &self.bytes[self.position / 8..];
        if width as usize > self.remaining() {
            return Err(self.damaged(ENDS_EARLY));
        }
        let mut word = [0; 8];
        word[..rest.len()].copy_from_slice(rest);
        Ok(word)
    }

    /// Reads chunks of `width` bits until one lacks its top bit.
    #[inline(always)]
    pub fn vbr(&mut self, width: u32) -> Result<u64> {
        let more = 1 << (width - 1);
        let (mut value, mut shift) = (0, 0);
        while shift < u64::BITS {
            let chunk = self.fixed(width)?;
            value |= (chunk & !more) << shift;
            if chunk & more == 0 {
                return Ok(value);
            }
            shift += width - 1;
        }
        Err(self.damaged(TOO_WIDE))
    }

    /// Appends `count` numbers in chunks of 6 bits. One load serves several chunks.
    #[inline(always)]
    pub fn extend_vbr6(&mut self, numbers: &mut Vec<u64>, count: usize) -> Result<()> {
        const CHUNKS_IN_A_LOAD: usize = 9;
        let end = numbers.len() + count;
        let (mut number, mut shift) = (0, 0);
        while numbers.len() < end {
            let chunks = CHUNKS_IN_A_LOAD.min(self.remaining() / 6);
            if chunks == 0 || shift >= u64::BITS {
                return Err(self.damaged(if chunks == 0 { ENDS_EARLY } else { TOO_WIDE }));
            }
            let mut word = self.clone().fixed(6 * chunks as u32)?;
            for _ in 0..chunks {
                number |= (word & 0b1_1111).unbounded_shl(shift);
                shift += 5;
                self.position += 6;
                if word & 0b10_0000 == 0 {
                    numbers.push(number);
                    if numbers.len() == end {
                        break;
                    }
                    (number, shift) = (0, 0);
                }
                word >>= 6;
            }
        }
        Ok(())
    }

    /// Reads how many items follow. Each takes at least a bit, which bounds what is allocated.
    #[inline(always)]
    pub fn count(&mut self, width: u32) -> Result<usize> {
        let count = usize::try_from(self.vbr(width)?).ok();
        count
            .filter(|&count| count <= self.remaining())
            .ok_or_else(|| self.damaged("a count is larger than the bits that remain"))
    }

    /// Moves to the next multiple of 32 bits.
    pub fn align(&mut self) -> Result<()> {
        self.fixed((self.position.wrapping_neg() % 32) as u32).map(drop)
    }

    /// Takes whole bytes from an aligned position.
    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8]> {
        let rest = &self.bytes[self.position / 8..];
        let taken = rest.get(..count).ok_or_else(|| self.damaged(ENDS_EARLY))?;
        self.position += count * 8;
        Ok(taken)
    }
}

/// Bytes that grow by bits.
#[derive(Default)]
pub struct BitWriter {
    /// Whole 32-bit words.
    pub bytes: Vec<u8>,
    pending: u64,
    pending_width: u32,
}

impl BitWriter {
    /// Writes a value that fits in `width` bits, at most 32.
    #[inline(always)]
    pub fn fixed(&mut self, value: u64, width: u32) {
        self.pending |= value << self.pending_width;
        self.pending_width += width;
        if self.pending_width >= 32 {
            self.bytes.extend_from_slice(&(self.pending as u32).to_le_bytes());
            self.pending >>= 32;
            self.pending_width -= 32;
        }
    }

    #[inline(always)]
    pub fn vbr(&mut self, mut value: u64, width: u32) {
        let more = 1 << (width - 1);
        while value >= more {
            self.fixed(value & (more - 1) | more, width);
            value >>= width - 1;
        }
        self.fixed(value, width);
    }

    /// Writes each byte in 8 bits.
    pub fn all_bytes(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        words.iter().for_each(|word| self.fixed(u32::from_le_bytes(*word).into(), 32));
        rest.iter().for_each(|&byte| self.fixed(byte.into(), 8));
    }

    /// Writes these bits of `source` as they are.
    pub fn copy(&mut self, source: &[u8], bits: Range<usize>) {
        let mut reader = BitReader { bytes: source, position: bits.start };
        while reader.position < bits.end {
            let width = (bits.end - reader.position).min(32) as u32;
            let Ok(value) = reader.fixed(width) else { return };
            self.fixed(value, width);
        }
    }

    /// Pads to the next multiple of 32 bits.
    pub fn align(&mut self) {
        self.fixed(0, self.pending_width.wrapping_neg() % 32);
    }
}
