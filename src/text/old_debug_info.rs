//! Rewrites the debug metadata in DXC's disassembly, which is LLVM 3.7's, for LLVM 16's parser.
//!
//! A field that LLVM 16 lacks becomes a [debug link](debug_links). Text that is already in
//! LLVM 16's syntax stays as it is.

use super::edits::Edits;
use super::lexer::Token;
use crate::bitcode::debug_links;

/// Adds the edits that the debug nodes need.
pub fn upgrade<'a>(source: &'a str, tokens: &'a [Token<'a>], edits: &'a mut Edits) {
    let numbers =
        tokens.iter().filter_map(|token| token.text.strip_prefix('!')?.parse::<u32>().ok());
    let mut upgrade = Upgrade { source, edits, highest_number: numbers.max().unwrap_or(0).into() };
    let mut rest = tokens;
    while let [_, others @ ..] = rest {
        rest = match Node::parse(rest) {
            Some((node, after)) => {
                upgrade.node(&node);
                after
            }
            None => others,
        };
    }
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
    source: &'a str,
    edits: &'a mut Edits,
    /// Of any metadata node so far.
    highest_number: u64,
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
                    self.link(node, &[]);
                }
            }
            "!DINamespace" => {
                if let [Some(file), line] = self.remove(node, ["file:", "line:"]) {
                    self.link(node, &[file, &format!("!\"{}\"", line.unwrap_or("0"))]);
                }
            }
            "!DIExpression" => self.rename(node, "DW_OP_bit_piece", "DW_OP_LLVM_fragment"),
            _ => {}
        }
    }

    fn make_distinct(&mut self, node: &Node<'a>) {
        if !node.distinct {
            self.edits.insert(node.kind.start, "distinct ");
        }
    }

    /// Replaces the first token of the argument that starts with `old`.
    fn rename(&mut self, node: &Node<'a>, old: &str, new: &str) {
        if let Some(position) = node.position(old) {
            self.edits.replace(node.arguments[position][0].span(), new);
        }
    }

    fn link(&mut self, subject: &Node<'a>, targets: &[&str]) {
        self.highest_number += 1;
        let (list, number) = (debug_links::NAME, self.highest_number);
        let operands = [&[subject.name], targets].concat().join(", ");
        let lines = format!("!{list} = !{{!{number}}}\n!{number} = !{{{operands}}}");
        self.edits.append(subject.kind.start, &lines);
    }

    fn move_to_link(&mut self, node: &Node<'a>, label: &str) {
        if let [Some(target)] = self.remove(node, [label]) {
            self.link(node, &[target]);
        }
    }

    /// Removes the fields with these labels, and returns their values.
    fn remove<const N: usize>(
        &mut self,
        node: &Node<'a>,
        labels: [&str; N],
    ) -> [Option<&'a str>; N] {
        let positions = labels.map(|label| node.position(label));
        // The last field that stays must not end in a comma.
        let last_kept = (0..node.arguments.len()).rfind(|&index| !positions.contains(&Some(index)));
        if let Some([.., comma @ Token { text: ",", .. }]) = last_kept.map(|i| node.arguments[i]) {
            self.edits.replace(comma.span(), "");
        }
        positions.map(|position| {
            let field = node.arguments[position?];
            let (label, last) = (field.first()?, field.last()?);
            self.edits.replace(label.start..last.span().end, "");
            Some(self.source[label.span().end..last.span().end].trim_end_matches(',').trim())
        })
    }
}
