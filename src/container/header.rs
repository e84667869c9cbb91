//! The fixed header that a container starts with.

use super::bytes::Reader;
use super::{Error, FourCc, Result};

pub(super) const HEADER_SIZE: usize = 32;
pub(super) const VERSION_OFFSET: u32 = 20;
pub(super) const MAX_SIZE: usize = 256 << 20;

/// Whether `bytes` start like a container. They may still be damaged.
pub fn is_container(bytes: &[u8]) -> bool {
    bytes.starts_with(&FourCc::CONTAINER.0)
}

/// The bytes that the header says belong to the container: at least a whole header.
pub(super) fn stated_bytes(bytes: &[u8]) -> Result<&[u8]> {
    if !is_container(bytes) {
        return Err(Error::NotAContainer);
    }
    let truncated = |needed| Error::Truncated { needed, actual: bytes.len() };
    let header = bytes.get(..HEADER_SIZE).ok_or(truncated(HEADER_SIZE))?;
    let field = Reader::new(FourCc::CONTAINER, header).at(VERSION_OFFSET + 4);
    match { field }.word("the size")? as usize {
        size @ ..HEADER_SIZE => Err(field.error(format!("{size} bytes cannot hold the header"))),
        size if size > bytes.len() => Err(truncated(size)),
        size if size > MAX_SIZE => Err(Error::TooLarge(size)),
        size => Ok(&bytes[..size]),
    }
}
