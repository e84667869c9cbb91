//! The pieces of a line as LLVM prints it.

use std::fmt;

use crate::text::lexer::{Token, list_items};

pub type Tokens<'t, 'a> = &'t [Token<'a>];

/// A typed pointer.
#[derive(Clone, PartialEq)]
pub struct Pointer {
    pub pointee: String,
    /// Empty, or ` addrspace(N)`.
    pub space: String,
}

impl Pointer {
    /// The `i8*` that stands for a `ptr` at the start of the tokens, and the tokens after it.
    pub fn parse<'t, 'a>(tokens: Tokens<'t, 'a>) -> Option<(Self, Tokens<'t, 'a>)> {
        let [Token { text: "ptr", .. }, rest @ ..] = tokens else { return None };
        let (space, rest) = address_space(rest);
        Some((Self { pointee: "i8".into(), space }, rest))
    }

    /// A pointer into the same address space.
    pub fn to(&self, pointee: impl Into<String>) -> Self {
        Self { pointee: pointee.into(), space: self.space.clone() }
    }
}

impl fmt::Display for Pointer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}*", self.pointee, self.space)
    }
}

/// The address space that the tokens start with, if any, and the tokens after it.
pub fn address_space<'t, 'a>(tokens: Tokens<'t, 'a>) -> (String, Tokens<'t, 'a>) {
    match tokens {
        [Token { text: "addrspace", .. }, _, number, _, rest @ ..] => {
            (format!(" addrspace({})", number.text), rest)
        }
        _ => (String::new(), tokens),
    }
}

/// The type that the tokens start with, and the rest.
pub fn split_type<'t, 'a>(tokens: Tokens<'t, 'a>) -> (Tokens<'t, 'a>, Tokens<'t, 'a>) {
    let rest = match tokens {
        [Token { text: "ptr", .. }, rest @ ..] => address_space(rest).1,
        [Token { text: "[" | "{" | "<", .. }, ..] => list_items(tokens).map_or(&[][..], |it| it.1),
        [_, rest @ ..] => rest,
        [] => tokens,
    };
    tokens.split_at(tokens.len() - rest.len())
}

/// What comes before the type that the tokens end with, and that type.
pub fn split_last_type<'t, 'a>(tokens: Tokens<'t, 'a>) -> (Tokens<'t, 'a>, Tokens<'t, 'a>) {
    let start = (0..tokens.len()).find(|&start| split_type(&tokens[start..]).1.is_empty());
    tokens.split_at(start.unwrap_or(0))
}

/// The attributes of an argument, and its value.
pub fn split_value<'t, 'a>(tokens: Tokens<'t, 'a>) -> (Tokens<'t, 'a>, Tokens<'t, 'a>) {
    const OPERATORS: [&str; 5] =
        ["getelementptr", "addrspacecast", "bitcast", "inttoptr", "select"];
    let expression = tokens.iter().position(|it| OPERATORS.contains(&it.text));
    tokens.split_at(expression.unwrap_or(tokens.len().saturating_sub(1)))
}

/// The tokens between the commas that no bracket encloses.
pub fn split_items<'t, 'a>(tokens: Tokens<'t, 'a>) -> Vec<Tokens<'t, 'a>> {
    let mut depth = 0;
    let is_separator = |token: &Token<'_>| {
        depth += i32::from(matches!(token.text, "(" | "[" | "{" | "<"));
        depth -= i32::from(matches!(token.text, ")" | "]" | "}" | ">"));
        depth == 0 && token.text == ","
    };
    tokens.split(is_separator).collect()
}

/// The type of a member of the array, vector or literal structure that the tokens are.
pub fn member<'t, 'a>(ty: Tokens<'t, 'a>, index: Option<usize>) -> Option<Tokens<'t, 'a>> {
    match ty {
        [_, _, Token { text: "x", .. }, element @ .., _] => Some(element),
        [Token { text: "<", .. }, packed @ .., _] => member(packed, index),
        _ => list_items(ty)?.0.get(index?).copied(),
    }
}

pub fn is_call(instruction: Tokens<'_, '_>) -> bool {
    instruction.iter().take(2).any(|it| it.text == "call")
}

/// What comes before a function's name, the name, the list after it, and the rest.
pub fn split_call<'t, 'a>(
    line: Tokens<'t, 'a>,
) -> Option<(Tokens<'t, 'a>, &'a str, Vec<Tokens<'t, 'a>>, Tokens<'t, 'a>)> {
    let name = line.iter().position(|it| it.text.starts_with('@'))?;
    let (items, rest) = list_items(&line[name + 1..])?;
    Some((&line[..name], line[name].text, items, rest))
}
