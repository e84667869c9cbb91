//! Lets a function's numbered values have gaps, which LLVM 16's parser refuses.
//!
//! In a function whose numbers are out of step they become names, which are dropped after parsing.

use inkwell::module::Module;
use rustc_hash::FxHashSet;

use super::edits::Edits;
use super::lexer::{Token, list_items};
use crate::llvm::{self, Value};

/// What a number is prefixed with.
pub const PREFIX: &str = "dxil-opt.";
/// DXC's disassembly gives a block's number only in this comment.
const LABEL_COMMENT: &str = "\n; <label>:";

/// Adds the edits, and tells whether there are any.
pub fn loosen(source: &str, tokens: &[Token<'_>], edits: &mut Edits) -> bool {
    let type_definitions = tokens.windows(3).filter(|it| it[2].text == "type");
    let types = FxHashSet::from_iter(type_definitions.filter_map(|it| value_number(&it[0])));
    let functions = tokens.split(|token| token.text == "define").skip(1);
    let mut has_edits = false;
    for function in functions.filter_map(|it| Function::of(source, it)) {
        // A numbered type looks like a value, so the parser's own complaint has to do.
        let is_clear = || !function.values().any(|(_, number)| types.contains(&number));
        if !function.is_in_step() && is_clear() {
            function.values().for_each(|(token, _)| edits.insert(token.start + 1, PREFIX));
            for label in &function.labels {
                edits.replace(label.span.clone(), format!("{PREFIX}{}:", label.number));
            }
            has_edits = true;
        }
    }
    has_edits
}

/// Makes the values that [`loosen`] named numbered again.
pub fn restore(module: &Module<'_>) {
    for block in module.get_functions().flat_map(|it| it.get_basic_block_iter()) {
        if block.get_name().to_bytes().starts_with(PREFIX.as_bytes()) {
            block.set_name("");
        }
        let named = llvm::instructions_in(block).filter(|it| it.name_starts_with(PREFIX));
        named.filter_map(Value::as_basic).for_each(|it| it.set_name(""));
    }
}

fn value_number(token: &Token<'_>) -> Option<u32> {
    token.text.strip_prefix('%')?.parse().ok()
}

struct Label {
    span: std::ops::Range<usize>,
    number: u32,
}

struct Function<'a> {
    body: &'a [Token<'a>],
    labels: Vec<Label>,
    /// How many numbers go to parameters and an unlabelled first block. No edit moves those.
    implicit: u32,
}

impl<'a> Function<'a> {
    /// `tokens` follow `define`.
    fn of(source: &str, tokens: &'a [Token<'a>]) -> Option<Self> {
        let name = tokens.iter().position(|it| it.text.starts_with('@'))?;
        let (parameters, rest) = list_items(&tokens[name + 1..])?;
        let opening = rest.iter().position(|it| it.text == "{")?;
        let inside = &rest[opening + 1..];
        let body = &inside[..inside.len() - list_items(&rest[opening..])?.1.len() - 1];

        let is_named = |it: &&[Token<'_>]| matches!(it, [_, .., last] if last.text.starts_with('%') && value_number(last).is_none());
        let unnamed = parameters.iter().filter(|it| !is_named(it)).count() as u32;
        let implicit = unnamed + u32::from(!body.first()?.text.ends_with(':'));

        let written = body.iter().filter_map(|it| {
            Some(Label { span: it.span(), number: it.text.strip_suffix(':')?.parse().ok()? })
        });
        let start = body.first()?.start;
        let text = &source[start..body.last()?.start];
        let commented = text.match_indices(LABEL_COMMENT).filter_map(|(at, comment)| {
            let digits =
                text[at + comment.len()..].split(|it: char| !it.is_ascii_digit()).next()?;
            let span = start + at + 1..start + at + comment.len() + digits.len();
            Some(Label { span, number: digits.parse().ok()? })
        });
        Some(Self { body, labels: written.chain(commented).collect(), implicit })
    }

    /// Every definition and use of a number that an edit can move.
    fn values(&self) -> impl Iterator<Item = (&Token<'a>, u32)> {
        let numbered = self.body.iter().filter_map(|it| Some((it, value_number(it)?)));
        numbered.filter(|&(_, number)| number >= self.implicit)
    }

    fn is_in_step(&self) -> bool {
        let results = self.body.windows(2).filter(|it| it[1].text == "=");
        let results = results.filter_map(|it| Some((it[0].start, value_number(&it[0])?)));
        let labels = self.labels.iter().map(|it| (it.span.start, it.number));
        let mut definitions = Vec::from_iter(results.chain(labels));
        definitions.sort_unstable();
        let mut pairs = definitions.iter().zip(u64::from(self.implicit)..);
        pairs.all(|(&(_, number), due)| u64::from(number) == due) && !self.drops_a_result()
    }

    /// A result that is given no name takes a number too.
    fn drops_a_result(&self) -> bool {
        let is_unassigned =
            |it: &[Token<'_>]| it[1].text == "call" && !["=", "tail"].contains(&it[0].text);
        self.body.windows(3).any(|it| is_unassigned(it) && it[2].text != "void")
            || matches!(self.body, [call, ty, ..] if call.text == "call" && ty.text != "void")
    }
}
