//! Rewrites what LLVM 17 to 22 print for LLVM 16's parser.
//!
//! No pass can keep splats and debug records out of the text. The flags and attributes are gone if
//! it has been through `dxil-opt-export`, which also removes those that are not listed here.

use super::edits::Edits;
use super::lexer::{Token, list_items};

/// These only promise things, so they can be left out.
const PROMISES: [&str; 8] = [
    "disjoint",
    "nneg",
    "samesign",
    "nusw",
    "writable",
    "dead_on_unwind",
    "dead_on_return",
    "nocreateundeforpoison",
];
const PROMISES_WITH_LIST: [&str; 4] = ["captures", "initializes", "nofpclass", "range"];
/// Flags that are older than their use on these instructions.
const FLAGS: [&str; 10] =
    ["nuw", "nsw", "fast", "nnan", "ninf", "nsz", "arcp", "contract", "afn", "reassoc"];
const NEWLY_FLAGGED: [&str; 4] = ["getelementptr", "trunc", "fptrunc", "fpext"];

pub fn downgrade(source: &str, tokens: &[Token<'_>], edits: &mut Edits) {
    let (mut lanes, mut declared) = (0, Vec::new());
    for (index, token) in tokens.iter().enumerate() {
        let rest = &tokens[index + 1..];
        let list = || {
            let (items, after) = list_items(rest).filter(|_| rest[0].text == "(")?;
            Some((items, token.start..rest[rest.len() - after.len() - 1].span().end))
        };
        let text = |item: &[Token<'_>]| match item {
            [first, .., last] | [first @ last] => &source[first.start..last.span().end],
            [] => "",
        };
        match (token.text, rest) {
            // A constant has the vector type that was named last.
            ("<", [count, Token { text: "x", .. }, ..]) => {
                lanes = count.text.parse::<u16>().unwrap_or(0)
            }
            (word, _) if PROMISES.contains(&word) => edits.replace(token.span(), ""),
            (word, _) if NEWLY_FLAGGED.contains(&word) => {
                let words = rest.iter().take_while(|it| {
                    FLAGS.contains(&it.text) || matches!(it.text, "inbounds" | "nusw")
                });
                words
                    .filter(|it| FLAGS.contains(&it.text))
                    .for_each(|it| edits.replace(it.span(), ""));
            }
            (word, [Token { text: "(", .. }, ..]) => {
                let is_new = |word: &str| {
                    PROMISES_WITH_LIST.contains(&word)
                        || matches!(word, "splat" | "memory")
                        || word.starts_with("#dbg_")
                        || word.starts_with("@llvm.lifetime.")
                };
                let Some((items, span)) = is_new(word).then(list).flatten() else { continue };
                let items = Vec::from_iter(items.into_iter().map(text));
                match (word, &items[..]) {
                    ("splat", &[element]) => {
                        edits
                            .replace(span, format!("<{}>", vec![element; lanes.into()].join(", ")));
                    }
                    ("memory", _) => edits.replace(span, memory(&items)),
                    (
                        "#dbg_value" | "#dbg_declare" | "#dbg_assign",
                        [value, variable, expression, .., place],
                    ) => {
                        let name = if word == "#dbg_declare" { "declare" } else { "value" };
                        let arguments =
                            format!("metadata {value}, metadata {variable}, metadata {expression}");
                        edits.replace(
                            span,
                            format!("call void @llvm.dbg.{name}({arguments}), !dbg {place}"),
                        );
                        declare_once(name, &mut declared, tokens, edits);
                    }
                    // A marker that has lost its size goes, and so does its declaration.
                    (_, [_]) if word.starts_with('@') => {
                        edits.replace(line_around(source, token.start), "")
                    }
                    _ if word.starts_with('@') => {}
                    _ => edits.replace(span, ""),
                }
            }
            _ => {}
        }
    }
}

/// Without the kinds of memory that shaders do not have.
fn memory(effects: &[&str]) -> String {
    let is_old = |it: &&str| {
        !it.contains(':') || it.starts_with("argmem") || it.starts_with("inaccessiblemem")
    };
    let old = Vec::from_iter(effects.iter().copied().filter(is_old));
    format!("memory({})", if old.is_empty() { "none".into() } else { old.join(", ") })
}

fn declare_once(
    name: &'static str,
    declared: &mut Vec<&str>,
    tokens: &[Token<'_>],
    edits: &mut Edits,
) {
    if declared.contains(&name) {
        return;
    }
    declared.push(name);
    let function = format!("@llvm.dbg.{name}");
    if !tokens.iter().any(|it| it.text == function) {
        edits.append(0, &format!("declare void {function}(metadata, metadata, metadata)"));
    }
}

fn line_around(source: &str, offset: usize) -> std::ops::Range<usize> {
    let start = source[..offset].rfind('\n').map_or(0, |it| it + 1);
    start..source[offset..].find('\n').map_or(source.len(), |it| offset + it)
}
