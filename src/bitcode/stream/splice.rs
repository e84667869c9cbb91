//! Adds to a finished bitstream without decoding the rest of it.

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
