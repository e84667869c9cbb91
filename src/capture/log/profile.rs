//! Derives a profile's lines, blocks and branches from its few counters.

use std::collections::BTreeMap;

use super::counts::Counts;
use super::manifest::ShaderEntry;
use super::observed::{Block, Branch, Line, Runs};
use super::results::{Decoded, Origin};
use super::site::{Site, SiteKind, Sum, Tally};

/// The values of one function's sums.
#[derive(Default)]
struct Totals {
    values: Vec<i64>,
    entry: Runs,
}

impl Totals {
    fn new(sums: &[Sum], entry: Tally, counts: &Counts) -> Self {
        let mut totals = Self::default();
        for Sum { counters, plus, minus } in sums {
            let counted = counters.iter().map(|&counter| counts.total(counter) as i64);
            let added = plus.iter().map(|&sum| totals.value(sum));
            let taken = minus.iter().map(|&sum| totals.value(sum).saturating_neg());
            let total = counted.chain(added).chain(taken).fold(0, i64::saturating_add);
            totals.values.push(total);
        }
        totals.entry = totals.runs(entry);
        totals
    }

    fn value(&self, sum: u32) -> i64 {
        self.values.get(sum as usize).copied().unwrap_or(0)
    }

    fn runs(&self, Tally { lanes, waves }: Tally) -> Runs {
        let [count, waves] = [lanes, waves].map(|sum| self.value(sum).try_into().unwrap_or(0));
        Runs { count, waves }
    }

    fn divergence(&self, runs: Runs) -> u8 {
        let width = |runs: Runs| runs.count as f64 / runs.waves as f64;
        // What never ran gives NaN, which becomes 0, as a negative number does.
        (100.0 * (1.0 - width(runs) / width(self.entry))).round() as u8
    }
}

impl<'m> Decoded<'m> {
    pub(super) fn add_profile(&mut self, shader: &'m ShaderEntry, counts: &Counts) {
        let (mut totals, mut lines, mut adds_up) = (Totals::default(), BTreeMap::new(), true);
        for Site { kind, place } in &shader.sites {
            let origin = Origin { shader, place, tag: None };
            match *kind {
                SiteKind::Profile { ref sums, entry, .. } => {
                    totals = Totals::new(sums, entry, counts);
                    adds_up &= totals.values.iter().all(|&value| value >= 0);
                }
                SiteKind::Block { instructions, tally } => {
                    let runs = totals.runs(tally);
                    let divergence = totals.divergence(runs);
                    self.blocks.push(Block { origin, instructions, runs, divergence });
                }
                SiteKind::Branch { tally, ref taken } => {
                    let taken = taken.iter().map(|&way| totals.runs(way)).collect();
                    self.branches.push(Branch { origin, runs: totals.runs(tally), taken });
                }
                SiteKind::Line { tally } => {
                    let Some(location) = &place.location else { continue };
                    let runs = totals.runs(tally);
                    let most = lines.entry((&location.file, location.line)).or_default();
                    *most = Ord::max(*most, (runs, totals.divergence(runs)));
                }
                _ => {}
            }
        }
        let line = |((file, line), (runs, divergence)): ((&'m String, _), _)| Line {
            shader,
            file,
            line,
            runs,
            divergence,
        };
        self.lines.extend(lines.into_iter().map(line));
        if !adds_up {
            self.warnings.push(format!(
                "the profile of {} does not add up: a counter was lost or passed 32 bits, or the \
                 GPU was still running",
                shader.shader
            ));
        }
    }
}
