//! Edits a finished bitstream without decoding the rest of it.

use super::{Reader, Writer};

/// A copy of the stream in which the reader's block ends with what `write` adds.
///
/// The reader must be at the end of a block, and the stream must not hold offsets into itself.
pub fn append_to_block(reader: &Reader<'_>, write: impl FnOnce(&mut Writer<'_>)) -> Vec<u8> {
    let block = &reader.scope.bytes;
    let mut writer = Writer::resume(reader.bits.copy_start(), reader.scope.id_width, block.start);
    write(&mut writer);
    let mut stream = writer.finish();
    let added_words = (stream.len() / 4).wrapping_sub(block.end / 4) as u32;
    stream.extend(&reader.bits.source()[block.end..]);
    for outer in &reader.outer_scopes {
        // The outermost scope is the stream, which has no length word.
        if let Some(length) = stream.get_mut(..outer.bytes.start).and_then(<[u8]>::last_chunk_mut) {
            *length = u32::from_le_bytes(*length).wrapping_add(added_words).to_le_bytes();
        }
    }
    stream
}

/// Where an operand of a record with no abbreviation lies.
pub struct TrailingOperand {
    first_bit: usize,
    chunks: usize,
}

impl TrailingOperand {
    const CHUNK_BITS: usize = 6;

    /// Finds the first of `tail`, the last operands of the record that `reader` has just read.
    pub fn find(reader: &Reader<'_>, tail: &[u64]) -> Option<Self> {
        let chunks = |operand: &u64| (operand | 1).ilog2() as usize / (Self::CHUNK_BITS - 1) + 1;
        let mut bits =
            reader.bits.behind(tail.iter().map(chunks).sum::<usize>() * Self::CHUNK_BITS)?;
        let found = Self { first_bit: bits.position(), chunks: chunks(tail.first()?) };
        tail.iter()
            .all(|&operand| bits.vbr(Self::CHUNK_BITS as u32) == Ok(operand))
            .then_some(found)
    }

    /// Makes it 0 in a copy of the stream. Each chunk keeps its top bit, so nothing moves.
    pub fn clear(&self, stream: &mut [u8]) {
        for chunk in 0..self.chunks {
            for bit in (self.first_bit + chunk * Self::CHUNK_BITS..).take(Self::CHUNK_BITS - 1) {
                stream[bit / 8] &= !(1 << (bit % 8));
            }
        }
    }
}
