//! Declares the `dx.op` functions that a text calls, and the types that go with them.

use inkwell::module::Module;
use rustc_hash::FxHashSet;

use super::edits::Edits;
use super::lexer::{Token, list_items};
use crate::dxil::Op;

/// More tokens than a declaration or a call has. It bounds the work where brackets do not match.
const MAX_TOKENS: usize = 512;

/// Adds what is missing. Returns the new functions, which [`give_effects`] completes.
pub fn declare<'a>(source: &str, tokens: &[Token<'a>], edits: &mut Edits) -> Vec<(&'a str, Op)> {
    let Some(first_function) = tokens.iter().find(|it| ["define", "declare"].contains(&it.text))
    else {
        return Vec::new();
    };
    let mut known = FxHashSet::default();
    for (index, token) in tokens.iter().enumerate() {
        let name = match token.text {
            "define" | "declare" => tokens[index..].iter().take(MAX_TOKENS).find(is_global),
            "type" => index.checked_sub(2).map(|it| &tokens[it]),
            _ => None,
        };
        known.extend(name.map(|it| it.text));
    }

    let (mut declared, mut last_call) = (Vec::new(), 0);
    for (index, token) in tokens.iter().enumerate() {
        if token.text == "call" {
            last_call = index;
        } else if let Some(name) = token.text.strip_prefix("%dx.types.") {
            let fields = known.insert(token.text).then(|| fields(name)).flatten();
            if let Some(fields) = fields {
                edits.insert(
                    first_function.start,
                    format!("{} = type {{ {fields} }}\n", token.text),
                );
            }
        } else if token.text.starts_with("@dx.op.") && known.insert(token.text) {
            let head =
                &tokens[(last_call + 1).clamp(index.saturating_sub(MAX_TOKENS), index)..index];
            let rest = &tokens[index..tokens.len().min(index + MAX_TOKENS)];
            if let Some((op, line)) = declaration(source, head, rest) {
                edits.append(token.start, &line);
                declared.push((&token.text[1..], op));
            }
        }
    }
    declared
}

fn is_global(token: &&Token<'_>) -> bool {
    token.text.starts_with('@')
}

pub fn give_effects(module: &Module<'_>, declared: &[(&str, Op)]) {
    for &(name, op) in declared {
        module.get_function(name).into_iter().for_each(|it| op.effects().declare_on(it));
    }
}

/// `head` follows `call`, and `rest` starts with the callee. A name that does not suit the opcode
/// is a slip, and stays undeclared.
fn declaration(source: &str, head: &[Token<'_>], rest: &[Token<'_>]) -> Option<(Op, String)> {
    const FLAGS: [&str; 8] = ["fast", "nnan", "ninf", "nsz", "arcp", "contract", "afn", "reassoc"];
    let (name, (arguments, _)) = (rest.first()?.text, list_items(&rest[1..])?);
    let op = Op::from_repr(arguments.first()?.get(1)?.text.parse().ok()?)?;
    if name.split('.').nth(2) != Some(op.family()) {
        return None;
    }
    let returns =
        leading_type(source, &head[head.iter().position(|it| !FLAGS.contains(&it.text))?..])?;
    let parameters: Option<Vec<_>> = arguments.iter().map(|it| leading_type(source, it)).collect();
    Some((op, format!("declare {returns} {name}({})", parameters?.join(", "))))
}

fn leading_type<'s>(source: &'s str, tokens: &[Token<'_>]) -> Option<&'s str> {
    let mut rest = list_items(tokens).map_or(tokens.get(1..)?, |(_, rest)| rest);
    loop {
        rest = match rest {
            [Token { text: "*", .. }, rest @ ..] => rest,
            [Token { text: "addrspace", .. }, _, _, _, rest @ ..] => rest,
            _ => break,
        };
    }
    Some(&source[tokens[0].start..tokens[tokens.len() - rest.len() - 1].span().end])
}

/// The fields of `%dx.types.NAME`.
fn fields(name: &str) -> Option<String> {
    let repeat = |ty: &str, count: usize| vec![ty; count].join(", ");
    Some(match Vec::from_iter(name.split('.'))[..] {
        ["Handle" | "NodeHandle" | "NodeRecordHandle" | "HitObject"] => "i8*".into(),
        ["ResBind"] => "i32, i32, i32, i8".into(),
        ["ResourceProperties" | "twoi32" | "splitdouble" | "NodeInfo" | "NodeRecordInfo"] => {
            repeat("i32", 2)
        }
        ["Dimensions" | "fouri32"] => repeat("i32", 4),
        ["fouri16"] => repeat("i16", 4),
        ["SamplePos"] => repeat("float", 2),
        ["i32c"] => "i32, i1".into(),
        ["CBufRet", overload, "8"] => repeat(scalar(overload)?, 8),
        ["CBufRet", overload] => {
            repeat(scalar(overload)?, if overload.ends_with("64") { 2 } else { 4 })
        }
        ["ResRet", overload] => match overload.strip_prefix('v') {
            Some(vector) => {
                let (length, element) = vector.split_at(vector.find(['f', 'i'])?);
                format!("<{length} x {}>, i32", scalar(element)?)
            }
            None => format!("{}, i32", repeat(scalar(overload)?, 4)),
        },
        _ => return None,
    })
}

fn scalar(overload: &str) -> Option<&str> {
    match overload {
        "f16" => Some("half"),
        "f32" => Some("float"),
        "f64" => Some("double"),
        "i16" | "i32" | "i64" => Some(overload),
        _ => None,
    }
}
