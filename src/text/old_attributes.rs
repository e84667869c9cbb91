//! Gives `sret` and `byval` the type that LLVM 16 requires and DXC's disassembly lacks.

use super::edits::Edits;
use super::lexer::Token;

/// The indices of an argument's first token and of its latest `*`.
struct Argument {
    first: usize,
    star: Option<usize>,
}

/// Turns `%T* sret` into `%T* sret(%T)`.
pub fn upgrade(source: &str, tokens: &[Token<'_>], edits: &mut Edits) {
    // One for each open bracket.
    let mut open = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let next = Argument { first: index + 1, star: None };
        match (token.text, open.last_mut()) {
            ("(" | "{" | "[" | "<", _) => open.push(next),
            (")" | "}" | "]" | ">", _) => drop(open.pop()),
            (",", Some(argument)) => *argument = next,
            ("*", Some(argument)) => argument.star = Some(index),
            ("sret" | "byval", Some(argument)) => {
                let typed = tokens.get(index + 1).is_some_and(|after| after.text == "(");
                if let (false, Some(star)) = (typed, argument.star.take()) {
                    let end = match &tokens[argument.first..star] {
                        [.., space @ Token { text: "addrspace", .. }, _, _, _] => space.start,
                        _ => tokens[star].start,
                    };
                    let pointee = &source[tokens[argument.first].start..end];
                    edits.insert(token.span().end, format!("({pointee})"));
                }
            }
            _ => {}
        }
    }
}
