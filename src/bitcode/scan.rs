//! What must be known about bitcode before LLVM reads it.

use super::Result;
use super::codes::{block, types};
use super::stream::{Entry, Reader, Record};

/// Whether the module's type table has `ptr`.
pub fn uses_opaque_pointers(bitcode: &[u8]) -> Result<bool> {
    let mut reader = Reader::new(bitcode)?;
    let mut record = Record::default();
    // Every version that has them starts with a block that names the producer.
    if reader.clone().advance(&mut record)? == Entry::Block(block::MODULE) {
        return Ok(false);
    }
    if reader.find_block(block::MODULE)? && reader.find_block(block::TYPES)? {
        while reader.next_record(&mut record)? {
            if record.code == types::OPAQUE_POINTER {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// Whether the producer that the bitcode names, such as `LLVM22.1.8`, is newer than LLVM 16.
pub fn is_newer_than_16(bitcode: &[u8]) -> Result<bool> {
    let mut reader = Reader::new(bitcode)?;
    let mut record = Record::default();
    if !reader.find_block(block::IDENTIFICATION)? || !reader.next_record(&mut record)? {
        return Ok(false);
    }
    let producer = String::from_iter(record.operands.iter().map(|&it| char::from(it as u8)));
    let major = producer.strip_prefix("LLVM").and_then(|it| it.split('.').next()?.parse().ok());
    Ok(major > Some(16_u32))
}
