//! Where everything is in the log. `docs/buffers.md` draws it.

use std::ops::Range;

/// The regions of a log of some size. All places are in 32-bit words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    words: u32,
}

/// Slots that shaders claim by writing a key at their start.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Table {
    /// The slot that takes what found no other. The others follow it.
    pub spill: u32,
    pub slot_words: u32,
    pub slots: u32,
}

/// The scratch space, as slots that thread groups hold while they run. Before each is a word that
/// counts its users.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GroupSlots {
    /// Counts the groups, so that each starts its search at another slot.
    pub ticket: u32,
    pub count: u32,
    pub words: u32,
}

/// The version of the layout, which the second word of every entry has in its top four bits.
pub(crate) const VERSION: u32 = 1;

/// How many words of records have been asked for.
pub(crate) const CURSOR: u32 = 0;
pub(crate) const LOST_RECORDS: u32 = 1;
pub(crate) const LOST_WORDS: u32 = 2;
/// How many thread groups found none of the [`GroupSlots`] free.
pub(crate) const LOST_GROUPS: u32 = 3;
/// How many invocations have been traced.
pub(crate) const TRACED_RUNS: u32 = 4;
pub(crate) const HEADER_WORDS: u32 = 16;

/// A finding's slot is the shader, the site and these.
pub(crate) const FINDING_COUNT: u32 = 2;
/// The invocation's three numbers, the tag, and the values.
pub(crate) const FINDING_EXAMPLE: u32 = 3;
pub(crate) const FINDING_VALUES: usize = 9;
const FINDING_WORDS: u32 = 16;

/// A page is the shader, its number, the tag plus one, a spare word, and the counters.
pub(crate) const PAGE_HEADER: u32 = 4;
pub(crate) const PAGE_COUNTERS: u32 = 128;

/// A tracked descriptor has these two bits of a counter.
pub(crate) const READ_BIT: u32 = 1;
pub(crate) const WRITTEN_BIT: u32 = 2;
pub(crate) const DESCRIPTORS_IN_WORD: u32 = 16;

const SITE_BITS: u32 = 20;
pub(crate) const MAX_SITES: u32 = 1 << SITE_BITS;
pub(crate) const MAX_RECORD_WORDS: u32 = 255;

/// The second word of an entry, for a site or a page.
pub(crate) const fn label(number: u32) -> u32 {
    VERSION << 28 | number
}

/// The second word of a record that has `words` in all.
pub(crate) const fn record_label(site: u32, words: u32) -> u32 {
    label(words << SITE_BITS | site)
}

/// The number in a label, unless it is of another version or no label.
pub(crate) fn unlabel(word: u32) -> Option<u32> {
    (word >> 28 == VERSION).then_some(word & 0x0fff_ffff)
}

/// The site and the length in a record's label.
pub(crate) fn unlabel_record(word: u32) -> Option<(u32, u32)> {
    unlabel(word).map(|number| (number % MAX_SITES, number >> SITE_BITS))
}

impl Layout {
    /// The size of a log unless an option gives another.
    pub const DEFAULT_BYTES: u32 = 4 << 20;
    /// The smallest log.
    pub const MIN_BYTES: u32 = 4 << 10;
    /// The largest log.
    pub const MAX_BYTES: u32 = 1 << 31;

    /// The layout of a log of `bytes`, if there can be one.
    pub fn new(bytes: u32) -> Option<Self> {
        (Self::MIN_BYTES..=Self::MAX_BYTES).contains(&bytes).then_some(Self { words: bytes / 4 })
    }

    /// The size of the buffer that the application must provide.
    pub fn size_in_bytes(self) -> u32 {
        4 * self.words
    }

    /// Words that the decoder ignores. `check-races` and `check-barriers` use them.
    pub fn scratch(self) -> Range<u32> {
        self.sixteenths(6)..self.sixteenths(10)
    }

    pub(crate) fn group_slots(self) -> GroupSlots {
        let (ticket, room) = (self.scratch().start, self.scratch().len() as u32 - 1);
        let words = GroupSlots::MAX_WORDS.min(room - 1);
        GroupSlots { ticket, count: (room / (words + 1)).min(GroupSlots::MAX_COUNT), words }
    }

    pub(crate) fn findings(self) -> Table {
        Table::within(HEADER_WORDS..self.sixteenths(1), FINDING_WORDS)
    }

    pub(crate) fn pages(self) -> Table {
        Table::within(self.sixteenths(1)..self.sixteenths(6), PAGE_HEADER + PAGE_COUNTERS)
    }

    pub(crate) fn records(self) -> Range<u32> {
        self.sixteenths(10)..self.words
    }

    /// A size of log, in bytes, that holds `words` of records.
    pub(crate) fn size_for_records(words: u64) -> u64 {
        (words.div_ceil(6) * 16 * 4).next_multiple_of(Self::MIN_BYTES.into())
    }

    /// Regions start at multiples of 16 bytes.
    fn sixteenths(self, count: u32) -> u32 {
        self.words / 64 * 4 * count
    }
}

impl GroupSlots {
    /// Two for each word of group-shared memory.
    const MAX_WORDS: u32 = 16 << 10;
    /// A slot's number may pass through a `half`.
    const MAX_COUNT: u32 = 2048;

    pub fn first(self) -> u32 {
        self.ticket + 2
    }

    pub fn stride(self) -> u32 {
        self.words + 1
    }
}

impl Table {
    /// How many slots a key may try.
    const PROBES: u32 = 32;

    fn within(region: Range<u32>, slot_words: u32) -> Self {
        Self { spill: region.start, slot_words, slots: region.len() as u32 / slot_words - 1 }
    }

    pub fn slot(self, index: u32) -> u32 {
        self.spill + (1 + index) * self.slot_words
    }

    pub fn probes(self) -> u32 {
        Self::PROBES.min(self.slots)
    }

    /// How many slots a search may start at, so that none runs past the end.
    pub fn homes(self) -> u32 {
        self.slots - self.probes() + 1
    }
}
