//! Messages: `%u`, `%d` and `%x` for integers, `%g` for floats, each with `l` for 64 bits, `%L` for
//! the place of the site whose number is given, and `%%`.

use std::fmt::Write;

use super::site::Message;

enum Piece<'a> {
    Text(&'a str),
    Value { conversion: char, is_wide: bool },
}

fn pieces(format: &str) -> Result<Vec<Piece<'_>>, String> {
    let mut pieces = Vec::new();
    let mut rest = format;
    while let Some((text, after)) = rest.split_once('%') {
        pieces.push(Piece::Text(text));
        let (is_wide, after) = after.strip_prefix('l').map_or((false, after), |it| (true, it));
        let mut characters = after.chars();
        pieces.push(match characters.next() {
            Some('%') if !is_wide => Piece::Text("%"),
            Some(conversion @ ('u' | 'd' | 'x' | 'g' | 'L')) => {
                Piece::Value { conversion, is_wide }
            }
            _ => return Err(format!("the message `{format}` has an unknown conversion")),
        });
        rest = characters.as_str();
    }
    pieces.push(Piece::Text(rest));
    Ok(pieces)
}

/// Text that a format reproduces as it is.
pub fn escape(text: &str) -> String {
    text.replace('%', "%%")
}

impl Message {
    /// Checks that `format` takes as many words as there are.
    pub(crate) fn new(format: &str, words: Vec<Option<u32>>) -> Result<Self, String> {
        let size = |piece: &Piece<'_>| match *piece {
            Piece::Text(_) => 0,
            Piece::Value { is_wide, .. } => 1 + usize::from(is_wide),
        };
        let (taken, given) = (pieces(format)?.iter().map(size).sum::<usize>(), words.len());
        if taken != given {
            return Err(format!("the message `{format}` takes {taken} words, but gets {given}"));
        }
        Ok(Self { format: format.into(), words })
    }

    /// The text, given the words from the log. `place` describes a site by its number.
    pub(super) fn render(
        &self,
        mut logged: impl Iterator<Item = u32>,
        mut place: impl FnMut(u32) -> Option<String>,
    ) -> Result<String, String> {
        let mut words = self.words.iter().map(|constant| constant.or_else(|| logged.next()));
        let mut next = || {
            let word = words.next().flatten().map(u64::from);
            word.ok_or_else(|| format!("the message `{}` lacks a value", self.format))
        };
        let mut text = String::new();
        for piece in pieces(&self.format)? {
            let (conversion, is_wide) = match piece {
                Piece::Text(literal) => {
                    text += literal;
                    continue;
                }
                Piece::Value { conversion, is_wide } => (conversion, is_wide),
            };
            let bits = next()? | if is_wide { next()? << 32 } else { 0 };
            // Writing to a string cannot fail.
            _ = match (conversion, is_wide) {
                ('d', false) => write!(text, "{}", bits as i32),
                ('d', true) => write!(text, "{}", bits as i64),
                ('g', false) => write!(text, "{:?}", f32::from_bits(bits as u32)),
                ('g', true) => write!(text, "{:?}", f64::from_bits(bits)),
                ('x', _) => write!(text, "{bits:x}"),
                ('L', _) => {
                    text.write_str(place(bits as u32).as_deref().unwrap_or("another place"))
                }
                _ => write!(text, "{bits}"),
            };
        }
        Ok(text)
    }
}
