//! What must be known about bitcode before LLVM reads it.

use super::Result;
use super::codes::{block, types};
use super::stream::{Reader, Record};

/// Whether the module's type table has `ptr`.
pub fn uses_opaque_pointers(bitcode: &[u8]) -> Result<bool> {
    let mut reader = Reader::new(bitcode)?;
    let mut record = Record::default();
    if reader.find_block(block::MODULE)? && reader.find_block(block::TYPES)? {
        while reader.next_record(&mut record)? {
            if record.code == types::OPAQUE_POINTER {
                return Ok(true);
            }
        }
    }
    Ok(false)
}
