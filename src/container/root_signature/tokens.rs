//! Reads the text of a root signature word by word.

/// What is wrong with the text of a root signature, and where.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {cause}")]
#[non_exhaustive]
pub struct SyntaxError {
    /// From 1.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
    /// What is wrong there.
    pub cause: String,
}

pub type Result<T> = std::result::Result<T, SyntaxError>;

/// A place in the text, always at the start of a token.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        Self { text, rest: skip_blanks(text) }
    }

    /// A word, a number or one other character; empty at the end.
    pub fn peek(self) -> &'a str {
        let in_word = |it: char| it.is_ascii_alphanumeric() || "_.+-".contains(it);
        let length = match self.rest.find(|it| !in_word(it)) {
            Some(0) => self.rest.chars().next().map_or(0, char::len_utf8),
            found => found.unwrap_or(self.rest.len()),
        };
        &self.rest[..length]
    }

    pub fn take(&mut self) -> &'a str {
        let token = self.peek();
        self.rest = skip_blanks(&self.rest[token.len()..]);
        token
    }

    /// Takes the next token if it is `word`, in either case.
    pub fn eat(&mut self, word: &str) -> bool {
        self.peek().eq_ignore_ascii_case(word) && !self.take().is_empty()
    }

    pub fn expect(&mut self, word: &str) -> Result<()> {
        if self.eat(word) { Ok(()) } else { Err(self.expected(&format!("`{word}`"))) }
    }

    /// Takes the next token if `convert` understands it.
    pub fn read<T>(&mut self, what: &str, convert: impl FnOnce(&str) -> Option<T>) -> Result<T> {
        let value = convert(self.peek()).ok_or_else(|| self.expected(what))?;
        self.take();
        Ok(value)
    }

    pub fn expected(self, what: &str) -> SyntaxError {
        const LONGEST_SHOWN: usize = 64;
        let token = String::from_iter(self.peek().chars().take(LONGEST_SHOWN));
        match token.as_str() {
            "" => self.error(format!("expected {what}, but the text ends")),
            _ => self.error(format!("expected {what}, not `{}`", token.escape_debug())),
        }
    }

    pub fn error(self, cause: impl Into<String>) -> SyntaxError {
        let before = &self.text[..self.text.len() - self.rest.len()];
        // The end of the text is where its last token ends.
        let before = if self.rest.is_empty() { before.trim_end() } else { before };
        let column = before.chars().rev().take_while(|&it| it != '\n').count() + 1;
        SyntaxError { line: before.matches('\n').count() + 1, column, cause: cause.into() }
    }
}

/// Quotes and backslashes count as blank, so that a macro can be pasted from HLSL.
fn skip_blanks(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|it: char| it.is_whitespace() || it == '"' || it == '\\');
        let after_line = || Some(text.strip_prefix("//")?.split_once('\n').map_or("", |it| it.1));
        let after_block = || Some(text.strip_prefix("/*")?.split_once("*/")?.1);
        match after_line().or_else(after_block) {
            Some(rest) => text = rest,
            None => return text,
        }
    }
}
