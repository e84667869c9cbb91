//! Shows where in a text an error is.

use super::lexer::Token;

/// How much of a long line is shown on either side of the place.
const CONTEXT: usize = 100;

/// The message with its line and column, then the line with a caret under the place. Text that is
/// nothing like LLVM's may be anything, so it is not shown.
pub fn describe(
    source: &str,
    tokens: &[Token<'_>],
    (line, column): (usize, usize),
    message: &str,
) -> String {
    let located = format!("line {line}, column {column}: {message}");
    if source.contains('\0') || !tokens.windows(2).any(is_definition) {
        return format!("not a DXIL container, bitcode or .ll text: {located}");
    }
    let characters = Vec::from_iter(source.lines().nth(line - 1).unwrap_or_default().chars());
    let (before, after) = characters.split_at((column - 1).min(characters.len()));
    let cut = |is_long: bool| if is_long { "..." } else { "" };
    let shown = String::from_iter(&before[before.len().saturating_sub(CONTEXT)..]);
    let shown = crate::printable_lines(format!("{}{shown}", cut(before.len() > CONTEXT)));
    let rest = crate::printable_lines(String::from_iter(after.iter().take(CONTEXT)).trim_end());
    let padding = String::from_iter(shown.chars().map(|it| if it == '\t' { it } else { ' ' }));
    format!("{located}\n{shown}{rest}{}\n{padding}^", cut(after.len() > CONTEXT))
}

fn is_definition(pair: &[Token<'_>]) -> bool {
    match (pair[0].text, pair[1].text) {
        ("define" | "declare", _) | ("target", "triple" | "datalayout") => true,
        (name, "=") => name.len() > 1 && name.starts_with(['%', '@', '!']),
        _ => false,
    }
}
