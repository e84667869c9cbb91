//! The profile as an lcov tracefile, which coverage tools read.

use std::collections::BTreeMap;
use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::observed::{Branch, Line};
use super::results::Decoded;
use crate::printable;

/// What all shaders together did in one file.
#[derive(Default)]
struct Coverage {
    lines: BTreeMap<u32, u64>,
    /// The lanes that took each way, by line, column, rank at that column, and number of ways.
    branches: BTreeMap<(u32, u32, u32, usize), Vec<u64>>,
}

impl Decoded<'_> {
    /// Writes how many lanes ran each line and took each branch, summed over the shaders.
    pub fn write_lcov(&self, mut out: impl Write) -> io::Result<()> {
        let mut files: BTreeMap<&str, Coverage> = BTreeMap::new();
        for Line { file, line, runs, .. } in &self.lines {
            let total = files.entry(plain(file)).or_default().lines.entry(*line).or_default();
            *total = total.saturating_add(runs.count);
        }
        // Inlined copies of a branch add up. The test before a loop and the one at its end do not,
        // since the compiler may have turned either round.
        let mut ranks = FxHashMap::default();
        for Branch { origin, runs, taken } in &self.branches {
            let Some(at) = &origin.place.location else { continue };
            let rank = ranks.entry((origin.shader.id, at, &origin.place.inlined_at)).or_insert(0);
            *rank += 1;
            let file = files.entry(plain(&at.file)).or_default();
            file.lines.entry(at.line).or_insert(runs.count);
            let key = (at.line, at.column, *rank, taken.len());
            let totals = file.branches.entry(key).or_insert_with(|| vec![0; taken.len()]);
            for (total, way) in totals.iter_mut().zip(taken) {
                *total = total.saturating_add(way.count);
            }
        }
        files.iter().try_for_each(|(name, coverage)| coverage.write(name, &mut out))
    }
}

/// The compiler puts `./` before a header that is beside its shader.
fn plain(file: &str) -> &str {
    file.trim_start_matches("./").trim_start_matches(".\\")
}

impl Coverage {
    fn write(&self, name: &str, mut out: impl Write) -> io::Result<()> {
        writeln!(out, "TN:\nSF:{}", printable(name))?;
        let branches = Vec::from_iter(&self.branches);
        for of_line in branches.chunk_by(|(left, _), (right, _)| left.0 == right.0) {
            for (block, ((line, ..), ways)) in of_line.iter().enumerate() {
                let is_reached = ways.iter().any(|&lanes| lanes > 0);
                for (way, lanes) in ways.iter().enumerate() {
                    let taken = if is_reached { lanes.to_string() } else { "-".into() };
                    writeln!(out, "BRDA:{line},{block},{way},{taken}")?;
                }
            }
        }
        write_totals(&mut out, "BR", self.branches.values().flatten())?;
        self.lines.iter().try_for_each(|(line, lanes)| writeln!(out, "DA:{line},{lanes}"))?;
        write_totals(&mut out, "L", self.lines.values())?;
        writeln!(out, "end_of_record")
    }
}

/// How many were found, and how many hit.
fn write_totals<'a>(
    mut out: impl Write,
    kind: &str,
    counts: impl Iterator<Item = &'a u64> + Clone,
) -> io::Result<()> {
    let hit = counts.clone().filter(|&&count| count > 0).count();
    writeln!(out, "{kind}F:{}\n{kind}H:{hit}", counts.count())
}
