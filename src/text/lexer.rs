//! Splits LLVM assembly into tokens, just finely enough to tell code from strings and comments.

use std::ops::Range;

/// A word with its sigil and a label's colon (`%x`, `!7`, `line:`), a quoted string with its
/// sigil, or one character of punctuation.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    /// The byte offset in the source.
    pub start: usize,
}

impl Token<'_> {
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

/// The tokens of `source`, without comments and white space.
pub fn tokens(source: &str) -> impl Iterator<Item = Token<'_>> {
    let mut rest = source;
    std::iter::from_fn(move || {
        rest = rest.trim_ascii_start();
        while rest.starts_with(';') {
            rest = rest[length_while(rest, |byte| byte != b'\n')..].trim_ascii_start();
        }
        let start = source.len() - rest.len();
        let text;
        (text, rest) = rest.split_at(token_length(rest)?);
        Some(Token { text, start })
    })
}

fn token_length(text: &str) -> Option<usize> {
    let first = text.chars().next()?;
    let sigil = usize::from(matches!(first, '%' | '@' | '!' | '#' | '$'));
    if let Some(quoted) = text[sigil..].strip_prefix('"') {
        return Some((sigil + length_while(quoted, |byte| byte != b'"') + 2).min(text.len()));
    }
    let in_word = |byte: u8| byte.is_ascii_alphanumeric() || b"-+$._\\".contains(&byte);
    Some(match sigil + length_while(&text[sigil..], in_word) {
        0 => first.len_utf8(),
        word => word + usize::from(text[word..].starts_with(':')),
    })
}

fn length_while(text: &str, keep: impl Fn(u8) -> bool) -> usize {
    text.bytes().position(|byte| !keep(byte)).unwrap_or(text.len())
}

/// The items of the bracketed list that `tokens` start with, and the tokens after it.
pub fn list_items<'t, 'a>(
    tokens: &'t [Token<'a>],
) -> Option<(Vec<&'t [Token<'a>]>, &'t [Token<'a>])> {
    let (mut items, mut start, mut depth) = (Vec::new(), 1, 0);
    for (index, token) in tokens.iter().enumerate() {
        match (token.text, depth) {
            ("(" | "{" | "[" | "<", _) => depth += 1,
            (_, 0) => break,
            (",", 1) => items.push(&tokens[std::mem::replace(&mut start, index + 1)..index]),
            (")" | "}" | "]" | ">", 1) => {
                items.extend(Some(&tokens[start..index]).filter(|it| !it.is_empty()));
                return Some((items, &tokens[index + 1..]));
            }
            (")" | "}" | "]" | ">", _) => depth -= 1,
            _ => {}
        }
    }
    None
}
