//! Joins a log's numbers to the manifest's sites.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::counts::Counts;
use super::entries::{self, Entry};
use super::layout::{self, FINDING_COUNT, FINDING_EXAMPLE, Layout, PAGE_COUNTERS, PAGE_HEADER};
use super::manifest::{Manifest, ShaderEntry};
use super::results::{Decoded, Finding, Origin};
use super::site::{Message, Site, SiteKind};
use super::vertices::Gatherer;
use crate::capture::Error;
use crate::capture::words::Words;

impl<'m> Decoded<'m> {
    /// Decodes all that it can of `buffer`, and lists the rest in [`Self::errors`].
    ///
    /// Fails only if the manifest does not say how large the log is.
    pub fn new(buffer: &[u8], manifest: &'m Manifest) -> Result<Self, Error> {
        let layout = choose_layout(manifest, buffer.len())?;
        let size = layout.size_in_bytes() as usize;
        let log = Words::new(&buffer[..buffer.len().min(size) / 4 * 4])?;
        let mut decoder = Decoder::new(manifest);
        if buffer.len() < size {
            decoder.decoded.errors.push(format!(
                "the buffer is short: it ends after {} bytes, and the log has {size}",
                buffer.len()
            ));
        } else if buffer[size..].iter().any(|&byte| byte != 0) {
            decoder.decoded.errors.push(format!(
                "data follows the log's {size} bytes; the manifest may be from another build"
            ));
        }
        decoder.read_findings(log, layout);
        decoder.read_counters(log, layout);
        decoder.read_records(log, layout);
        decoder.read_losses(log, layout);
        Ok(decoder.finish())
    }
}

fn choose_layout(manifest: &Manifest, buffer_size: usize) -> Result<Layout, Error> {
    let sizes: BTreeSet<_> = manifest.shaders().iter().map(|shader| shader.size).collect();
    let fitting = sizes.iter().find(|&&size| sizes.len() == 1 || size as usize == buffer_size);
    let cause = match fitting.map(|&size| Layout::new(size).ok_or(size)) {
        Some(Ok(layout)) => return Ok(layout),
        Some(Err(size)) => format!("the manifest is damaged: no log has {size} bytes"),
        None if sizes.is_empty() => Manifest::EMPTY.into(),
        None => format!(
            "the manifest's shaders are for logs of {sizes:?} bytes, and the buffer has {buffer_size}"
        ),
    };
    Err(Error::Request(cause))
}

struct Decoder<'m> {
    /// By id, with the place in the manifest.
    shaders: FxHashMap<u32, (usize, &'m ShaderEntry)>,
    /// The later shaders that have an earlier one's id and other sites.
    namesakes: FxHashMap<u32, &'m ShaderEntry>,
    decoded: Decoded<'m>,
    /// How many entries each unknown id has.
    unknown: BTreeMap<u32, u64>,
    /// How many entries make no sense, and the first of them.
    damaged: Option<(u64, String)>,
}

impl<'m> Decoder<'m> {
    fn new(manifest: &'m Manifest) -> Self {
        let (mut shaders, mut namesakes) = (FxHashMap::default(), FxHashMap::default());
        for (index, shader) in manifest.shaders().iter().enumerate() {
            let &mut (_, first) = shaders.entry(shader.id).or_insert((index, shader));
            if first.sites != shader.sites {
                namesakes.insert(shader.id, shader);
            }
        }
        let decoded = Decoded::default();
        Self { shaders, namesakes, decoded, unknown: BTreeMap::new(), damaged: None }
    }

    /// Hands `read` each entry that has a known shader, with its number, and notes the others.
    fn each<'a>(
        &mut self,
        entries: impl Iterator<Item = Entry<'a>>,
        mut read: impl FnMut(&'m ShaderEntry, u32, Entry<'a>) -> Result<(), String>,
    ) {
        for entry @ Entry { at, shader: id, number, .. } in entries {
            let outcome = match (number, self.shaders.get(&id)) {
                (None, _) => Err("this is no entry of a log of this version".into()),
                (Some(number), Some((_, shader))) => {
                    if let Some(other) = self.namesakes.remove(&id) {
                        self.decoded.warnings.push(format!(
                            "what is put down to {} may be from {}, which has the same id",
                            shader.shader, other.shader
                        ));
                    }
                    read(shader, number, entry)
                }
                (Some(_), None) => {
                    *self.unknown.entry(id).or_default() += 1;
                    Ok(())
                }
            };
            outcome.unwrap_or_else(|cause| self.note_damage(at, cause));
        }
    }

    fn note_damage(&mut self, at: usize, cause: String) {
        self.damaged.get_or_insert_with(|| (0, Error::at_word(at, cause).to_string())).0 += 1;
    }

    fn read_findings(&mut self, log: Words<'_>, layout: Layout) {
        let mut found: Vec<(Finding<'m>, &'m Message)> = Vec::new();
        self.each(entries::slots(log, layout.findings()), |shader, number, Entry { words, .. }| {
            let Site { kind: SiteKind::Finding { check, harm, message }, place } =
                shader.site(number)?
            else {
                return Err(format!("site {number} of {} is no check", shader.shader));
            };
            let [x, y, z, tag] = words.array(FINDING_EXAMPLE as usize).unwrap_or_default();
            let mut related = Vec::new();
            let text =
                message.render(words.iter().skip(FINDING_EXAMPLE as usize + 4), |other| {
                    let other = &shader.site(other).ok()?.place;
                    related.push(other);
                    Some(other.describe())
                })?;
            let finding = Finding {
                check,
                harm: *harm,
                message: text,
                origin: Origin { shader, place, tag: shader.tagged.then_some(tag) },
                count: words.at(FINDING_COUNT as usize).into(),
                invocation: [x, y, z],
                related,
            };
            found.push((finding, message));
            Ok(())
        });
        // The compiler makes several sites of one line, by unrolling and by splitting vectors.
        let identity = |(finding, message): &(Finding<'m>, &'m Message)| {
            let Origin { shader, place, .. } = finding.origin;
            let callers: Vec<_> = place.inlined_at.iter().map(|it| &it.location).collect();
            let code = place.location.is_none().then_some((&place.function, place.instruction));
            let order = self.shaders[&shader.id].0;
            (order, &place.location, callers, code, finding.check, finding.harm, &message.format)
        };
        found.sort_by_cached_key(|each| (identity(each), each.0.origin.place.instruction));
        let merged = found.chunk_by(|left, right| identity(left) == identity(right)).map(|same| {
            Finding { count: same.iter().map(|each| each.0.count).sum(), ..same[0].0.clone() }
        });
        self.decoded.findings = merged.collect();
    }

    fn read_counters(&mut self, log: Words<'_>, layout: Layout) {
        let mut all: FxHashMap<u32, (Counts, Vec<Range<u64>>)> = FxHashMap::default();
        self.each(entries::slots(log, layout.pages()), |shader, page, Entry { words, .. }| {
            let (counts, known) = all.entry(shader.id).or_insert_with(|| {
                let ranges = shader.sites.iter().map(|site| site.kind.counters());
                (Counts::default(), ranges.filter(|range| !range.is_empty()).collect())
            });
            let own =
                counts.0.entry(shader.tagged.then(|| words.at(2).wrapping_sub(1))).or_default();
            let start = u64::from(page) * u64::from(PAGE_COUNTERS);
            let counters = (start..).zip(words.iter().skip(PAGE_HEADER as usize));
            for (number, count) in counters.filter(|&(_, count)| count != 0) {
                let next = known.get(known.partition_point(|range| range.end <= number));
                if !next.is_some_and(|range| range.contains(&number)) {
                    return Err(format!("{} has no counter {number}", shader.shader));
                }
                own.insert(number, count);
            }
            Ok(())
        });
        for (_, shader) in BTreeMap::from_iter(self.shaders.values().copied()) {
            let (counts, _) = all.remove(&shader.id).unwrap_or_default();
            self.decoded.add_counters(shader, &counts);
            self.decoded.add_profile(shader, &counts);
            self.decoded.add_accesses(shader, &counts);
        }
    }

    fn read_records(&mut self, log: Words<'_>, layout: Layout) {
        let (mut read, mut vertices) = (Decoded::default(), Gatherer::default());
        self.each(entries::records(log, layout), |shader, number, Entry { at, words, .. }| {
            read.add_record(
                shader,
                number,
                words,
                (&mut vertices, at as u32 - layout.records().start),
            )
        });
        self.decoded.vertices = vertices.finish(|shader| self.shaders[&shader.id].0);
        read.trace.sort_by_key(|step| step.run);
        (self.decoded.prints, self.decoded.trace) = (read.prints, read.trace);
    }

    fn read_losses(&mut self, log: Words<'_>, layout: Layout) {
        let word = |at: u32| log.array(at as usize).map_or(0, |[word]| u64::from(word));
        if let Some(at) = (layout::TRACED_RUNS + 1..layout::HEADER_WORDS).find(|&at| word(at) != 0)
        {
            return self.note_damage(at as usize, "the header's spare words are not zero".into());
        }
        let pages = layout.pages();
        let records = word(layout::LOST_RECORDS);
        let faults = word(layout.findings().spill + FINDING_COUNT);
        let counts: u64 = (pages.spill + PAGE_HEADER..pages.slot(0)).map(word).sum();
        let enough =
            Layout::size_for_records(layout.records().len() as u64 + word(layout::LOST_WORDS));
        let losses = [
            (records, format!("records were lost; the option `size={enough}` would have sufficed")),
            (faults, "faults found no slot; enlarge it with the option `size`".into()),
            (word(layout::LOST_GROUPS), "thread groups were not checked for races or barriers; enlarge it with the option `size`".into()),
            (counts, "counts found no page; enlarge it with the option `size`".into()),
        ];
        for (lost, what) in losses.into_iter().filter(|(lost, _)| *lost > 0) {
            self.decoded.lost += lost;
            self.decoded.warnings.push(format!("the log is full: {lost} {what}"));
        }
    }

    fn finish(mut self) -> Decoded<'m> {
        if let Some((count, first)) = self.damaged {
            self.decoded.errors.push(format!(
                "the buffer is damaged, or was not zeroed, in {count} place(s); the first is {first}"
            ));
        }
        if let Some(first) = self.unknown.keys().next() {
            self.decoded.errors.push(format!(
                "{} entries are from {} unknown shader(s), such as the one with id {first}: the \
                 manifest is incomplete, or from another build",
                self.unknown.values().sum::<u64>(),
                self.unknown.len(),
            ));
        }
        self.decoded
    }
}
