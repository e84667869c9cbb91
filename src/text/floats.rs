//! Rounds decimal constants, which LLVM's parser takes only if their type holds them exactly.

use half::f16;

use super::edits::Edits;
use super::lexer::Token;

const TYPES: [&str; 3] = ["half", "float", "double"];
const ARITHMETIC: [&str; 6] = ["fadd", "fsub", "fmul", "fdiv", "frem", "fcmp"];

/// Turns `0.1`, `1e-3`, `.5f` and `2` into the nearest value of their type.
pub fn round(tokens: &[Token<'_>], edits: &mut Edits) {
    // A constant has the type that was named last.
    let mut ty = None;
    let mut last_operator = None;
    for (index, token) in tokens.iter().enumerate() {
        if TYPES.contains(&token.text) {
            ty = Some((index, token.text));
        } else if ARITHMETIC.contains(&token.text) || token.text == "phi" {
            last_operator = Some((index, token.text));
        } else if token.text == "=" {
            last_operator = None;
        }
        let Some((named_at, ty)) = ty else { continue };
        if !token.text.starts_with(|it: char| it.is_ascii_digit() || it == '-' || it == '.') {
            continue;
        }
        // Elsewhere an integer is an index, a length or an alignment.
        let is_operand = match last_operator.filter(|&(at, _)| at < named_at) {
            _ if index == named_at + 1 => true,
            Some((_, "phi")) => tokens[index - 1].text == "[" && tokens[named_at + 1].text == "[",
            Some(_) => index == named_at + 3 && tokens[index - 1].text == ",",
            None => false,
        };
        if is_operand || token.text.contains(['.', 'e', 'E']) {
            rounded(token.text, ty).into_iter().for_each(|text| edits.replace(token.span(), text));
        }
    }
}

/// In hexadecimal, unless it is no decimal number or is too large.
fn rounded(text: &str, ty: &str) -> Option<String> {
    let digits = text.strip_suffix(['f', 'h']).unwrap_or(text);
    let value: f64 = match ty {
        "half" => f16::from_f64(digits.parse().ok()?).into(),
        "float" => digits.parse::<f32>().ok()?.into(),
        _ => digits.parse().ok()?,
    };
    value.is_finite().then(|| format!("0x{:016X}", value.to_bits()))
}
