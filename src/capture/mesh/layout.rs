//! How the buffer is divided, and where an expanded payload keeps its added words.

use crate::capture::Error;

const SPILL_BYTES: u32 = 64 * 1024;

/// Room for the longest record.
const MIN_CAPACITY: u32 = 4 * super::record::ALL_WORDS as u32;

/// The buffer: records from its start, then 64 KiB of spill area with the counter in the middle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    size: u32,
}

impl Layout {
    /// The smallest buffer, which holds one record.
    pub const MIN_SIZE: u32 = SPILL_BYTES + MIN_CAPACITY;
    /// The largest buffer.
    pub const MAX_SIZE: u32 = 1 << 31;
    /// Each thread pulls the counter back to this as it starts. Otherwise a very large draw would
    /// wrap it, and overwrite the first records.
    pub const COUNTER_CEILING: u32 = 3 << 30;

    /// The layout of a buffer of `size` bytes, the pass's `uav-size`.
    pub fn new(size: u64) -> Result<Self, Error> {
        match u32::try_from(size) {
            Ok(size @ Self::MIN_SIZE..=Self::MAX_SIZE) if size % 4 == 0 => Ok(Self { size }),
            _ => Err(Error::Request(format!(
                "uav-size must be a multiple of 4 from {} to {} bytes (the last 64 KiB hold no records), not {size}",
                Self::MIN_SIZE,
                Self::MAX_SIZE
            ))),
        }
    }

    /// The smallest layout that holds `bytes` of records, if there is one.
    pub fn holding(bytes: u32) -> Option<Self> {
        Self::new(u64::from(bytes.max(MIN_CAPACITY)) + u64::from(SPILL_BYTES)).ok()
    }

    /// The layout whose counter is at this byte offset, if there is one.
    pub(super) fn with_counter_at(offset: u64) -> Option<Self> {
        Self::new(offset + u64::from(SPILL_BYTES / 2)).ok()
    }

    /// The size of the buffer that the application must provide.
    pub const fn size_in_bytes(self) -> u32 {
        self.size
    }

    /// How many bytes of records fit. A record that does not is written at this offset.
    pub const fn capacity(self) -> u32 {
        self.size - SPILL_BYTES
    }

    /// The byte offset of the word that counts the bytes asked for.
    pub const fn counter_offset(self) -> u32 {
        self.size - SPILL_BYTES / 2
    }
}

/// Where `amplification-id` puts its three words, and the payload size that both stages declare.
///
/// Both follow from the payload's size alone, since the stages may give it different types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PayloadExtension {
    /// The byte offset of the first added word.
    pub offset: u64,
    /// The size of the expanded payload.
    pub size: u64,
}

impl PayloadExtension {
    /// How many words are added.
    pub const WORDS: usize = 3;

    /// The extension of a payload of `size` bytes.
    pub fn after(size: u64) -> Self {
        let offset = size.next_multiple_of(4);
        // One stage may hold a 64-bit member, which pads its whole payload to a multiple of 8.
        Self { offset, size: (offset + 4 * Self::WORDS as u64).next_multiple_of(8) }
    }
}
