//! Rewrites the debug metadata in DXC's disassembly, which is LLVM 3.7's, for LLVM 16's parser.
//!
//! A field that LLVM 16 lacks is blanked and becomes a [debug link](debug_links) at the end of the
//! text, so every line keeps its number.

use std::borrow::Cow;
use std::fmt::Write;
use std::ops::Range;

use super::lexer::{Token, tokens};
use crate::bitcode::debug_links;

/// The text in LLVM 16's syntax.
pub fn upgrade(text: &str) -> Cow<'_, str> {
    // DXC's units list their subprograms, if only as an empty list.
    if !text.contains("subprograms:") {
        return text.into();
    }
    let tokens: Vec<_> = tokens(text).collect();
    let mut upgrade = Upgrade { text, edits: Vec::new(), links: Vec::new() };
    let mut rest = tokens.as_slice();
    while let [_, others @ ..] = rest {
        rest = match Node::parse(rest) {
            Some((node, after)) => {
                upgrade.node(&node);
                after
            }
            None => others,
        };
    }
    let numbers = tokens.iter().filter_map(|token| token.text.strip_prefix('!')?.parse().ok());
    upgrade.finish(numbers.max().unwrap_or(0)).into()
}

/// `!7 = distinct !DIKind(argument, ...)`.
struct Node<'a> {
    name: &'a str,
    distinct: bool,
    kind: Token<'a>,
    /// Each with the comma after it, if any.
    arguments: Vec<&'a [Token<'a>]>,
}

impl<'a> Node<'a> {
    /// The node that the tokens start with, and the tokens after it.
    fn parse(tokens: &'a [Token<'a>]) -> Option<(Self, &'a [Token<'a>])> {
        let (name, distinct, rest) = match tokens {
            [name, Token { text: "=", .. }, Token { text: "distinct", .. }, rest @ ..] => {
                (name.text, true, rest)
            }
            [name, Token { text: "=", .. }, rest @ ..] => (name.text, false, rest),
            _ => return None,
        };
        let [kind, Token { text: "(", .. }, rest @ ..] = rest else { return None };
        if !kind.text.starts_with("!DI") {
            return None;
        }
        let (mut arguments, mut start, mut depth) = (Vec::new(), 0, 0);
        for (index, token) in rest.iter().enumerate() {
            match (token.text, depth) {
                (",", 0) => arguments.push(&rest[std::mem::replace(&mut start, index + 1)..=index]),
                (")", 0) => {
                    arguments.push(&rest[start..index]);
                    return Some((Self { name, distinct, kind: *kind, arguments }, &rest[index..]));
                }
                ("(" | "{" | "[" | "<", _) => depth += 1,
                (")" | "}" | "]" | ">", _) => depth -= 1,
                // The next definition has begun; the parser will say what is missing.
                ("=", _) => break,
                _ => {}
            }
        }
        None
    }

    fn position(&self, label: &str) -> Option<usize> {
        let starts_with_label = |first: &Token<'_>| first.text == label;
        self.arguments.iter().position(|argument| argument.first().is_some_and(starts_with_label))
    }

    /// The first token of a field's value.
    fn word(&self, label: &str) -> Option<&'a str> {
        Some(self.arguments[self.position(label)?].get(1)?.text)
    }
}

struct Upgrade<'a> {
    text: &'a str,
    /// What replaces each range. Empty text blanks it.
    edits: Vec<(Range<usize>, &'static str)>,
    /// The operands of each link.
    links: Vec<String>,
}

impl<'a> Upgrade<'a> {
    fn node(&mut self, node: &Node<'a>) {
        match node.kind.text {
            "!DICompileUnit" => {
                self.make_distinct(node);
                self.move_to_link(node, "subprograms:");
            }
            "!DISubprogram" => {
                if node.word("isDefinition:") == Some("true") {
                    self.make_distinct(node);
                }
                self.move_to_link(node, "function:");
                self.rename(node, "variables:", "retainedNodes:");
            }
            "!DIGlobalVariable" => self.move_to_link(node, "variable:"),
            "!DILocalVariable" => {
                let [tag] = self.remove(node, ["tag:"]);
                if tag == Some("DW_TAG_arg_variable") && node.word("arg:").unwrap_or("0") == "0" {
                    self.links.push(node.name.to_owned());
                }
            }
            "!DINamespace" => {
                if let [Some(file), line] = self.remove(node, ["file:", "line:"]) {
                    self.links.push(format!("{}, {file}, !\"{}\"", node.name, line.unwrap_or("0")));
                }
            }
            "!DIExpression" => {
                self.rename(node, "DW_OP_bit_piece", "DW_OP_LLVM_fragment");
                self.rename(node, "DW_OP_plus", "DW_OP_plus_uconst");
            }
            _ => {}
        }
    }

    fn make_distinct(&mut self, node: &Node<'a>) {
        if !node.distinct {
            self.edits.push((node.kind.start..node.kind.start, "distinct "));
        }
    }

    /// Replaces the first token of the arguments that start with `old`.
    fn rename(&mut self, node: &Node<'a>, old: &str, new: &'static str) {
        let firsts = node.arguments.iter().filter_map(|argument| argument.first());
        self.edits
            .extend(firsts.filter(|first| first.text == old).map(|first| (first.span(), new)));
    }

    fn move_to_link(&mut self, node: &Node<'a>, label: &str) {
        if let [Some(target)] = self.remove(node, [label]) {
            self.links.push(format!("{}, {target}", node.name));
        }
    }

    /// Blanks the fields with these labels, and returns their values.
    fn remove<const N: usize>(
        &mut self,
        node: &Node<'a>,
        labels: [&str; N],
    ) -> [Option<&'a str>; N] {
        let positions = labels.map(|label| node.position(label));
        // The last field that stays must not end in a comma.
        let last_kept = (0..node.arguments.len()).rfind(|&index| !positions.contains(&Some(index)));
        if let Some([.., comma @ Token { text: ",", .. }]) = last_kept.map(|i| node.arguments[i]) {
            self.edits.push((comma.span(), ""));
        }
        positions.map(|position| {
            let field = node.arguments[position?];
            let (label, last) = (field.first()?, field.last()?);
            self.edits.push((label.start..last.span().end, ""));
            Some(self.text[label.span().end..last.span().end].trim_end_matches(',').trim())
        })
    }

    fn finish(mut self, highest_number: u32) -> String {
        self.edits.sort_by_key(|(range, _)| range.start);
        let mut upgraded = String::with_capacity(self.text.len());
        let mut copied = 0;
        for (range, replacement) in self.edits {
            upgraded += &self.text[copied..range.start];
            upgraded += replacement;
            if replacement.is_empty() {
                let blank = |byte| if byte == b'\n' { '\n' } else { ' ' };
                upgraded.extend(self.text[range.clone()].bytes().map(blank));
            }
            copied = range.end;
        }
        upgraded += &self.text[copied..];
        for (number, operands) in (u64::from(highest_number) + 1..).zip(self.links) {
            let name = debug_links::NAME;
            write!(upgraded, "\n!{name} = !{{!{number}}}\n!{number} = !{{{operands}}}")
                .expect("writing to a string");
        }
        upgraded
    }
}
