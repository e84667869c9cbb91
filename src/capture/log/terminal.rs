//! Shows a decoded log as a compiler shows its messages.

use std::fmt::{self, Display, Formatter};

use super::manifest::ShaderEntry;
use super::results::{Count, Decoded, Finding, Origin, Print};
use super::site::{Location, Place};
use crate::{printable, printable_lines};

impl Display for Decoded<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for Print { text, origin, invocation: [x, y, z] } in &self.prints {
            for line in text.lines() {
                writeln!(
                    f,
                    "{}: ({x}, {y}, {z}){}: {}",
                    at(origin),
                    tag(origin.tag),
                    printable_lines(line)
                )?;
            }
        }
        for Count { name, index, count, origin } in &self.counters {
            let index = if *index > 0 { format!("[{index}]") } else { String::new() };
            writeln!(f, "{}: {}{index}{}: {count}", at(origin), printable(name), tag(origin.tag))?;
        }
        for own in self.vertices.chunk_by(|a, b| a.origin.shader.id == b.origin.shader.id) {
            let noun = if own.len() == 1 { "vertex" } else { "vertices" };
            writeln!(f, "{}: {} {noun}", printable(&own[0].origin.shader.shader), own.len())?;
        }
        self.show_trace(f)?;
        self.show_profile(f)?;
        self.show_accesses(f)?;
        for finding in &self.findings {
            writeln!(f, "{finding}")?;
        }
        match self.findings.len() {
            0 => writeln!(f, "no findings"),
            1 => writeln!(f, "1 finding"),
            count => writeln!(f, "{count} findings"),
        }
    }
}

impl Display for Finding<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { check, harm, message, origin, count, invocation: [x, y, z], related } = self;
        let Origin { shader, place, .. } = origin;
        writeln!(
            f,
            "{}: {}: {} [{}]",
            at(origin),
            harm.level(),
            printable(message),
            printable(check)
        )?;
        show_place(f, shader, place)?;
        for other in related.iter().filter(|other| other.location.is_some()) {
            writeln!(f, "{}: note: the other place is here", printable(other.describe()))?;
            show_place(f, shader, other)?;
        }
        let example = match (&shader.no_invocation, count) {
            (Some(_), _) => String::new(),
            (None, 1) => format!(", ({x}, {y}, {z})"),
            (None, _) => format!(", such as ({x}, {y}, {z})"),
        };
        let noun = if *count == 1 { "invocation" } else { "invocations" };
        writeln!(
            f,
            "  note: {count} {noun} of {}{example}{}",
            printable(&shader.shader),
            tag(origin.tag)
        )?;
        let mut notes = shader.no_lines.iter().chain(&shader.no_invocation);
        notes.try_for_each(|note| writeln!(f, "  note: {}", printable(note)))
    }
}

pub(super) fn at(origin: &Origin<'_>) -> String {
    printable(match origin.place.location {
        Some(_) => origin.place.describe(),
        None => format!("{}: {}", origin.shader.shader, origin.place.describe()),
    })
}

pub(super) fn tag(tag: Option<u32>) -> String {
    tag.map(|tag| format!(" with tag {tag}")).unwrap_or_default()
}

/// The source line, and those of the callers.
fn show_place(f: &mut Formatter<'_>, shader: &ShaderEntry, place: &Place) -> fmt::Result {
    place.location.iter().try_for_each(|location| show_line(f, shader, location))?;
    for caller in &place.inlined_at {
        let (location, function) = (printable(&caller.location), printable(&caller.function));
        writeln!(f, "{location}: note: called from `{function}`")?;
        show_line(f, shader, &caller.location)?;
    }
    Ok(())
}

fn show_line(f: &mut Formatter<'_>, shader: &ShaderEntry, location: &Location) -> fmt::Result {
    let Some(line) = shader.source_line(location) else { return Ok(()) };
    writeln!(f, "{:5} | {}", location.line, printable_lines(line.trim_end()))?;
    // The compiler counts columns in bytes.
    let Some(before) = location.column.checked_sub(1).and_then(|end| line.get(..end as usize))
    else {
        return Ok(());
    };
    let blank = |character| if character == '\t' { '\t' } else { ' ' };
    writeln!(f, "      | {}^", String::from_iter(printable_lines(before).chars().map(blank)))
}
