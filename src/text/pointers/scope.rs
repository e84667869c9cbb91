//! The types of the names in a module's text, and its types and constants with typed pointers.

use rustc_hash::FxHashMap;

use super::signatures::Signature;
use super::syntax::*;
use crate::text::lexer::{Token, list_items, tokens};

/// How a variable's name is written where a `ptr` is expected.
#[derive(Clone, Copy, PartialEq)]
enum Names {
    /// Cast to `i8*`.
    Raw,
    /// With its own type, as in metadata.
    Typed,
}

#[derive(Default)]
pub struct Scope<'t, 'a> {
    structures: FxHashMap<&'a str, Tokens<'t, 'a>>,
    globals: FxHashMap<&'a str, Pointer>,
    signatures: FxHashMap<&'a str, &'t [Option<String>]>,
    /// Those of the current function that have a type of their own, and the name of the raw twin.
    pub locals: FxHashMap<&'a str, (Pointer, String)>,
}

impl<'t, 'a> Scope<'t, 'a> {
    /// Notes the type, variable or function that a line declares.
    pub fn declare(
        &mut self,
        line: Tokens<'t, 'a>,
        signatures: &mut impl Iterator<Item = &'t Signature>,
    ) -> Option<()> {
        match line {
            [name, _, Token { text: "type", .. }, body @ ..] => {
                _ = self.structures.insert(name.text, body)
            }
            [Token { text: "define" | "declare", .. }, ..] => {
                let (head, name, parameters, _) = split_call(line)?;
                self.signatures.insert(name, signatures.next()?);
                let result = self.slot_type(name, 0, split_last_type(head).1);
                let types = (1..)
                    .zip(parameters)
                    .map(|(slot, it)| self.slot_type(name, slot, split_type(it).0));
                let pointee = format!("{result} ({})", Vec::from_iter(types).join(", "));
                self.globals.insert(name, Pointer { pointee, space: String::new() });
            }
            [name, ..] if name.text.starts_with('@') => {
                let kind = line.iter().position(|it| matches!(it.text, "global" | "constant"))?;
                let space = line[..kind].iter().position(|it| it.text == "addrspace");
                let space = address_space(&line[space.unwrap_or(kind)..]).0;
                let pointee = self.ty(split_type(&line[kind + 1..]).0);
                self.globals.insert(name.text, Pointer { pointee, space });
            }
            _ => {}
        }
        Some(())
    }

    pub fn twin(&self, name: &str) -> Option<String> {
        let (ty, twin) = self.locals.get(name)?;
        Some(format!("  {twin} = bitcast {ty} {name} to {}\n", ty.to("i8")))
    }

    pub fn result_type(&self, instruction: Tokens<'t, 'a>) -> Option<Pointer> {
        match instruction.first()?.text {
            "alloca" => Some(Pointer {
                pointee: self.ty(split_type(&instruction[1..]).0),
                space: String::new(),
            }),
            "getelementptr" => self.element_pointer(&split_items(instruction)),
            _ => {
                let (head, name, ..) = split_call(instruction).filter(|_| is_call(instruction))?;
                self.slot_pointer(name, 0, split_last_type(head).1)
            }
        }
    }

    /// The type of a `getelementptr` that has these operands.
    fn element_pointer(&self, items: &[Tokens<'_, '_>]) -> Option<Pointer> {
        let (mut ty, (base, _)) =
            (split_last_type(items.first()?).1, Pointer::parse(items.get(1)?)?);
        for index in items.iter().skip(3).take_while(|it| !it[0].text.starts_with('!')) {
            let body = self.structures.get(ty[0].text).copied().unwrap_or(ty);
            ty = member(body, index.last()?.text.parse().ok())?;
        }
        Some(base.to(self.ty(ty)))
    }

    /// The type of a function's result (slot 0) or parameter, if that is a pointer.
    pub fn slot_pointer(&self, function: &str, slot: usize, ty: Tokens<'_, '_>) -> Option<Pointer> {
        let (raw, _) = Pointer::parse(ty)?;
        let pointee = self.signatures.get(function).and_then(|it| it.get(slot)?.as_deref());
        Some(pointee.map_or(raw.clone(), |it| raw.to(self.ty(&Vec::from_iter(tokens(it))))))
    }

    pub fn slot_type(&self, function: &str, slot: usize, ty: Tokens<'_, '_>) -> String {
        self.slot_pointer(function, slot, ty).map_or_else(|| self.ty(ty), |it| it.to_string())
    }

    /// Tokens in which no name is that of a value.
    pub fn ty(&self, tokens: Tokens<'_, '_>) -> String {
        self.text(tokens, None)
    }

    pub fn raw(&self, tokens: Tokens<'_, '_>) -> String {
        self.text(tokens, Some(Names::Raw))
    }

    /// Tokens in which variables keep their own types.
    pub fn typed(&self, tokens: Tokens<'_, '_>) -> String {
        self.text(tokens, Some(Names::Typed))
    }

    fn text(&self, mut tokens: Tokens<'_, '_>, names: Option<Names>) -> String {
        let mut text = String::new();
        while let Some((piece, rest)) = self.piece(tokens, names) {
            text += &piece;
            let last = &tokens[tokens.len() - rest.len() - 1];
            text.extend(rest.first().filter(|next| next.start > last.span().end).map(|_| ' '));
            tokens = rest;
        }
        text
    }

    /// The text for what the tokens start with, and the tokens after that.
    fn piece<'u, 'b>(
        &self,
        tokens: Tokens<'u, 'b>,
        names: Option<Names>,
    ) -> Option<(String, Tokens<'u, 'b>)> {
        if let Some((raw, rest)) = Pointer::parse(tokens) {
            let name = rest.first().filter(|_| names == Some(Names::Typed)).map(|it| it.text);
            let own =
                name.and_then(|it| self.globals.get(it).or(self.locals.get(it).map(|it| &it.0)));
            return Some((own.unwrap_or(&raw).to_string(), rest));
        }
        let (first, rest) = tokens.split_first()?;
        let is_value = rest.first().is_none_or(|next| matches!(next.text, "," | ")" | "to"));
        let piece = match (names, self.globals.get(first.text), self.locals.get(first.text)) {
            (Some(Names::Raw), Some(ty), _) => {
                format!("bitcast ({ty} {} to {})", first.text, ty.to("i8"))
            }
            (Some(Names::Raw), _, Some((_, twin))) if is_value => twin.clone(),
            (Some(_), ..) if first.text == "getelementptr" => return self.constant_address(rest),
            _ => first.text.to_owned(),
        };
        Some((piece, rest))
    }

    /// A constant expression, from after its `getelementptr`.
    fn constant_address<'u, 'b>(&self, tokens: Tokens<'u, 'b>) -> Option<(String, Tokens<'u, 'b>)> {
        let (flags, list) = tokens.split_at(tokens.iter().position(|it| it.text == "(")?);
        let (items, rest) = list_items(list)?;
        let (result, source) = (self.element_pointer(&items)?, self.ty(items[0]));
        let base = format!("{0} bitcast ({1} to {0})", result.to(&source), self.raw(items[1]));
        let indices = String::from_iter(items[2..].iter().map(|it| format!(", {}", self.raw(it))));
        let address = format!("getelementptr {} ({source}, {base}{indices})", self.ty(flags));
        Some((format!("bitcast ({result} {address} to {})", result.to("i8")), rest))
    }
}
