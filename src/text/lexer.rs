//! Splits LLVM assembly into tokens, just finely enough to tell code from strings and comments.

/// A word with its sigil and a label's colon (`%x`, `!7`, `line:`), a quoted string with its
/// sigil, or one mark of punctuation.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a [u8],
}

/// The tokens of `source`, without comments and white space.
pub fn tokens(source: &[u8]) -> impl Iterator<Item = Token<'_>> {
    let mut rest = source;
    std::iter::from_fn(move || {
        loop {
            rest = rest.trim_ascii_start();
            if *rest.first()? != b';' {
                return rest.split_off(..token_length(rest)).map(|text| Token { text });
            }
            rest = &rest[length_while(rest, |byte| byte != b'\n' && byte != b'\r')..];
        }
    })
}

fn token_length(text: &[u8]) -> usize {
    let sigil = usize::from(matches!(text[0], b'%' | b'@' | b'!' | b'#'));
    if let Some(quoted) = text[sigil..].strip_prefix(b"\"") {
        return (sigil + length_while(quoted, |byte| byte != b'"') + 2).min(text.len());
    }
    let in_word = |byte: u8| byte.is_ascii_alphanumeric() || b"-$._\\".contains(&byte);
    match sigil + length_while(&text[sigil..], in_word) {
        0 => 1,
        word => word + usize::from(text.get(word) == Some(&b':')),
    }
}

fn length_while(text: &[u8], keep: impl Fn(u8) -> bool) -> usize {
    text.iter().position(|&byte| !keep(byte)).unwrap_or(text.len())
}
