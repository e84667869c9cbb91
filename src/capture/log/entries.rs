//! The entries of a log, as numbers. A short buffer gives those that it holds whole.

use super::layout::{self, Layout, Table};
use crate::capture::words::Words;

/// A claimed slot, or a record.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    /// Its first word's index in the log.
    pub at: usize,
    pub shader: u32,
    /// The site or the page; `None` if the label is garbled.
    pub number: Option<u32>,
    /// All its words.
    pub words: Words<'a>,
}

pub(super) fn slots(log: Words<'_>, table: Table) -> impl Iterator<Item = Entry<'_>> {
    let starts = (0..table.slots).map(move |index| table.slot(index) as usize);
    let slots = starts.map_while(move |at| Some((at, log.section(at, table.slot_words as usize)?)));
    slots.filter(|(_, words)| words.last_written().is_some()).map(|(at, words)| Entry {
        at,
        shader: words.at(0),
        number: layout::unlabel(words.at(1)),
        words,
    })
}

/// The records in the order of their writing. Each stretch of damage is one garbled entry.
pub(super) fn records(log: Words<'_>, layout: Layout) -> impl Iterator<Item = Entry<'_>> {
    let region = layout.records();
    let log = log.first(log.len().min(region.end as usize));
    let whole = move |at: usize| {
        let [shader, label] = log.array(at)?;
        let (site, length) = layout::unlabel_record(label).filter(|&(_, length)| length >= 5)?;
        Some(Entry { at, shader, number: Some(site), words: log.section(at, length as usize)? })
    };
    let mut next = region.start as usize;
    std::iter::from_fn(move || {
        // A thread that the GPU abandoned leaves its record blank.
        let at = log.next_written(next)?;
        let entry = whole(at).unwrap_or_else(|| {
            let end = (at + 1..log.len()).find(|&at| whole(at).is_some()).unwrap_or(log.len());
            let words = log.section(at, end - at).unwrap_or(log);
            Entry { at, shader: log.at(at), number: None, words }
        });
        next = at + entry.words.len();
        Some(entry)
    })
}
