//! Changes to a text that remember where they came from, so that errors point into the original.

use std::ops::Range;

/// Changes that have not been made yet. No two may overlap.
#[derive(Default)]
pub struct Edits {
    replacements: Vec<(Range<usize>, String)>,
    /// Lines for the end of the text, each with the offset that it stands for.
    appended: Vec<(usize, String)>,
}

impl Edits {
    pub fn replace(&mut self, range: Range<usize>, text: impl Into<String>) {
        self.replacements.push((range, text.into()));
    }

    pub fn insert(&mut self, offset: usize, text: impl Into<String>) {
        self.replace(offset..offset, text);
    }

    pub fn append(&mut self, origin: usize, line: &str) {
        self.appended.push((origin, format!("\n{line}")));
    }

    pub fn apply(mut self, source: &str) -> Edited<'_> {
        self.replacements.sort_by_key(|(range, _)| range.start);
        let mut edited = Edited { source, text: String::new(), pieces: Vec::new() };
        let mut copied = 0;
        for (range, replacement) in self.replacements {
            // Only nonsense makes edits overlap, and the parser will reject that.
            let Some(unchanged) = source.get(copied..range.start) else { continue };
            edited.push(unchanged, copied..range.start);
            edited.push(&replacement, range.start..range.start);
            copied = range.end;
        }
        edited.push(&source[copied..], copied..source.len());
        for (origin, line) in self.appended {
            edited.push(&line, origin..origin);
        }
        edited
    }
}

/// A text after its changes.
pub struct Edited<'a> {
    source: &'a str,
    pub text: String,
    /// Where each piece starts in `text`, and the part of `source` that it copies.
    pieces: Vec<(usize, Range<usize>)>,
}

impl Edited<'_> {
    /// The line and column in the source, both from 1, of a byte offset in the edited text.
    pub fn position(&self, offset: usize) -> (usize, usize) {
        let piece = self.pieces.iter().rfind(|(start, _)| *start <= offset);
        let origin = piece.map_or(0, |(start, copy)| (copy.start + offset - start).min(copy.end));
        let before = self.source.char_indices().take_while(|&(index, _)| index < origin);
        before.fold((1, 1), |(line, column), (_, character)| match character {
            '\n' => (line + 1, 1),
            _ => (line, column + 1),
        })
    }

    fn push(&mut self, text: &str, origin: Range<usize>) {
        self.pieces.push((self.text.len(), origin));
        self.text += text;
    }
}
