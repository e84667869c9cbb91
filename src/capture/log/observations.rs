//! Shows traces, profiles and accesses in the terminal.

use std::cmp::Reverse;
use std::fmt::{self, Formatter};

use super::manifest::ShaderEntry;
use super::observed::{Access, Runs, Step, Untouched};
use super::results::Decoded;
use super::terminal::{at, tag};
use crate::{printable, printable_lines};

/// How many lines each ranking has.
const RANKS: usize = 10;

/// A line, or a block of a shader that has no lines.
struct Row<'m> {
    runs: Runs,
    divergence: u8,
    shader: &'m ShaderEntry,
    place: Place<'m>,
}

enum Place<'m> {
    Line(&'m str, u32),
    Block(&'m super::site::Place),
}

impl Decoded<'_> {
    /// Each source line as it is reached, with its values below it.
    pub(super) fn show_trace(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let line_of = |step: &Step<'_>| {
            step.origin.place.location.as_ref().map(|it| (it.file.clone(), it.line))
        };
        let is_same_run = |a: &Step<'_>, b: &Step<'_>| {
            (a.run, a.origin.shader.id, a.invocation) == (b.run, b.origin.shader.id, b.invocation)
        };
        for run in self.trace.chunk_by(is_same_run) {
            let Step { origin, invocation: [x, y, z], .. } = run[0];
            let shader = printable(&origin.shader.shader);
            writeln!(f, "trace of ({x}, {y}, {z}) in {shader}{}", tag(origin.tag))?;
            origin
                .shader
                .no_lines
                .iter()
                .try_for_each(|it| writeln!(f, "  note: {}", printable(it)))?;
            for steps in run.chunk_by(|a, b| line_of(a) == line_of(b)) {
                if let Some((file, line)) = line_of(&steps[0]) {
                    writeln!(f, "{}", with_source(origin.shader, &file, line))?;
                }
                steps.iter().try_for_each(|step| show_step(f, step))?;
            }
        }
        Ok(())
    }

    pub(super) fn show_profile(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let lines = self.lines.iter().map(|it| Row {
            runs: it.runs,
            divergence: it.divergence,
            shader: it.shader,
            place: Place::Line(it.file, it.line),
        });
        let blocks =
            self.blocks.iter().filter(|it| it.origin.shader.no_lines.is_some()).map(|it| Row {
                runs: it.runs,
                divergence: it.divergence,
                shader: it.origin.shader,
                place: Place::Block(it.origin.place),
            });
        let mut rows = Vec::from_iter(lines.chain(blocks).filter(|row| row.runs.count > 0));
        rows.sort_by_key(|row| Reverse(row.runs));
        show_ranking(f, "hottest lines", &rows)?;
        let note = rows.iter().take(RANKS).find_map(|row| row.shader.no_lines.as_ref());
        note.iter().try_for_each(|note| writeln!(f, "  note: {}", printable(note)))?;
        rows.retain(|row| row.divergence > 0);
        rows.sort_by_key(|row| Reverse(row.runs.waves.saturating_mul(row.divergence.into())));
        show_ranking(f, "most divergent lines, by the lanes that they leave idle", &rows)
    }

    pub(super) fn show_accesses(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let is_same_draw =
            |a: &Access<'_>, b: &Access<'_>| (a.shader.id, a.tag) == (b.shader.id, b.tag);
        for draw in self.accesses.chunk_by(is_same_draw) {
            writeln!(f, "accesses of {}{}", printable(&draw[0].shader.shader), tag(draw[0].tag))?;
            let is_alike = |a: &Access<'_>, b: &Access<'_>| {
                (a.resource, a.register, a.read, a.written)
                    == (b.resource, b.register, b.read, b.written)
            };
            for alike in draw.chunk_by(is_alike) {
                let Access { resource, register, read, written, .. } = alike[0];
                let verb = match (read, written) {
                    (true, true) => "read, written",
                    (true, false) => "read",
                    _ => "written",
                };
                let spans = alike.chunk_by(|a, b| a.index + 1 == b.index).map(|span| match span {
                    [first, .., last] => format!("{}-{}", first.index, last.index),
                    _ => span[0].index.to_string(),
                });
                let (name, indices) = (named(resource, register), Vec::from_iter(spans).join(", "));
                writeln!(f, "  {verb:13}  {name} [{indices}]")?;
            }
        }
        let is_same_draw =
            |a: &Untouched<'_>, b: &Untouched<'_>| (a.shader.id, a.tag) == (b.shader.id, b.tag);
        for draw in self.untouched.chunk_by(is_same_draw) {
            let names = Vec::from_iter(draw.iter().map(|it| named(it.resource, it.register)));
            let shader = printable(&draw[0].shader.shader);
            writeln!(f, "never touched by {shader}{}: {}", tag(draw[0].tag), names.join(", "))?;
        }
        Ok(())
    }
}

fn show_step(
    f: &mut Formatter<'_>,
    Step { origin, value, variable, .. }: &Step<'_>,
) -> fmt::Result {
    let variable = variable.map(|name| format!("{} = ", printable(name))).unwrap_or_default();
    match origin.place.location {
        Some(_) => writeln!(f, "    {:20} {variable}{value}", printable(&origin.place.operation)),
        None => writeln!(f, "{}: {variable}{value}", at(origin)),
    }
}

fn show_ranking(f: &mut Formatter<'_>, title: &str, rows: &[Row<'_>]) -> fmt::Result {
    if !rows.is_empty() {
        writeln!(f, "{title}\n{:>12} {:>12}  idle", "lanes", "waves")?;
    }
    for Row { runs: Runs { count, waves }, divergence, shader, place } in rows.iter().take(RANKS) {
        let place = match *place {
            Place::Line(file, line) => with_source(shader, file, line),
            Place::Block(first) => format!("the block at {}", printable(first.describe())),
        };
        let shader = printable(&shader.shader);
        writeln!(f, "{count:12} {waves:12} {divergence:4}%  {shader}: {place}")?;
    }
    Ok(())
}

fn with_source(shader: &ShaderEntry, file: &str, line: u32) -> String {
    let text =
        shader.line_text(file, line).map(|text| format!(": {}", printable_lines(text.trim())));
    format!("{}:{line}{}", printable(file), text.unwrap_or_default())
}

fn named(resource: &str, register: Option<&str>) -> String {
    printable(match register.filter(|&register| register != resource) {
        Some(register) => format!("{resource} ({register})"),
        None => resource.into(),
    })
}
