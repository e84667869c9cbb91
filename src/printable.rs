//! Text from shaders and file names, made safe to show on a terminal.

use std::fmt::{Display, Write};

/// `text` with each control character, and each mark that reorders what follows, spelled `\u001b`.
///
/// JSON spells them so too, so a line of it keeps its meaning.
pub fn printable(text: impl Display) -> String {
    escape(&text.to_string(), &[])
}

/// Like [`printable`], for a whole message or table: its line breaks and tabs stay.
pub fn printable_lines(text: impl Display) -> String {
    escape(&text.to_string().replace("\r\n", "\n"), &['\n', '\t'])
}

fn escape(text: &str, kept: &[char]) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        let reorders = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if (character.is_control() || reorders) && !kept.contains(&character) {
            write!(escaped, "\\u{:04x}", u32::from(character)).expect("writing to a string");
        } else {
            escaped.push(character);
        }
    }
    escaped
}
