//! One shader's counters, and those among them that have a name.

use std::collections::BTreeMap;
use std::ops::Range;

use super::manifest::ShaderEntry;
use super::results::{Count, Decoded, Origin};
use super::site::{Site, SiteKind};

/// The counters that are not zero, by number, under each tag that claimed a page.
#[derive(Default)]
pub(super) struct Counts(pub BTreeMap<Option<u32>, BTreeMap<u64, u32>>);

impl Counts {
    /// A counter's total under all tags.
    pub fn total(&self, counter: u32) -> u64 {
        self.0.values().filter_map(|own| own.get(&counter.into())).map(|&it| u64::from(it)).sum()
    }

    /// Each tag, with its counters in `range` by their index there.
    pub fn within(
        &self,
        range: Range<u64>,
    ) -> impl Iterator<Item = (Option<u32>, impl Iterator<Item = (u32, u32)>)> {
        self.0.iter().map(move |(&tag, own)| {
            let first = range.start;
            (tag, own.range(range.clone()).map(move |(at, &count)| ((at - first) as u32, count)))
        })
    }
}

impl<'m> Decoded<'m> {
    pub(super) fn add_counters(&mut self, shader: &'m ShaderEntry, counts: &Counts) {
        for Site { kind, place } in &shader.sites {
            let SiteKind::Counters { name, .. } = kind else { continue };
            let start = self.counters.len();
            for (tag, own) in counts.within(kind.counters()) {
                let origin = Origin { shader, place, tag };
                let count =
                    |(index, count): (_, u32)| Count { name, index, count: count.into(), origin };
                self.counters.extend(own.map(count));
            }
            self.counters[start..].sort_by_key(|count| count.index);
        }
    }
}
