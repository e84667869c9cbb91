//! Rewrites what LLVM 16 prints for a module with opaque pointers, line by line, with typed ones.
//!
//! A variable, a `getelementptr`, a parameter and a call's result have their own pointer type, and
//! each has a *raw* twin that is cast to `i8*`. Every other pointer is an `i8*`.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::signatures::Signature;
use super::syntax::*;
use crate::llvm::{ModuleRef, Value};
use crate::text::lexer::{Token, list_items, tokens};

/// What the names of the added casts start with.
const PREFIX: &str = "dxil-opt.cast.";

/// `signatures` has one for each function, in order.
pub fn to_typed(text: &str, signatures: &[Signature]) -> String {
    let lines = Vec::from_iter(text.lines().map(|line| (line, Vec::from_iter(tokens(line)))));
    let mut translator = Translator::default();
    let mut signatures = signatures.iter();
    for (_, line) in &lines {
        translator.declare(line, &mut signatures);
    }
    for (index, (text, line)) in lines.iter().enumerate() {
        if line.first().is_some_and(|it| it.text == "define") {
            let body = lines[index..].iter().take_while(|it| it.0 != "}");
            translator.enter(body.map(|it| &it.1[..]));
        }
        translator.line(text, line);
    }
    translator.output
}

/// Erases the added casts that are not needed, and takes the names off the others.
pub fn tidy(module: &ModuleRef<'_>) {
    let casts = Vec::from_iter(module.instructions().filter(|it| it.name_starts_with(PREFIX)));
    casts.iter().copied().filter_map(Value::as_basic).for_each(|it| it.set_name(""));
    casts.into_iter().rev().filter(|it| !it.is_used()).for_each(Value::erase);
}

/// How a variable's name is written where a `ptr` is expected.
#[derive(Clone, Copy, PartialEq)]
enum Names {
    /// Cast to `i8*`.
    Raw,
    /// With its own type, as in metadata.
    Typed,
}

#[derive(Default)]
struct Translator<'t, 'a> {
    structures: FxHashMap<&'a str, Tokens<'t, 'a>>,
    globals: FxHashMap<&'a str, Pointer>,
    signatures: FxHashMap<&'a str, &'t [Option<String>]>,
    /// Those of the current function that have a type of their own, and the name of the raw twin.
    locals: FxHashMap<&'a str, (Pointer, String)>,
    /// The twins of parameters, which wait for the first block to start.
    pending: String,
    casts: usize,
    output: String,
}

impl<'t, 'a> Translator<'t, 'a> {
    /// Notes the type, variable or function that a line declares.
    fn declare(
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

    /// Notes the typed pointers of a function ahead, since a use may come before its definition.
    fn enter(&mut self, mut lines: impl Iterator<Item = Tokens<'t, 'a>>) {
        self.locals.clear();
        if let Some((_, name, parameters, _)) = lines.next().and_then(split_call) {
            for (slot, parameter) in (1..).zip(parameters) {
                if let Some((ty, own)) =
                    self.slot_pointer(name, slot, parameter).zip(parameter.last())
                {
                    self.add_local(own.text, ty);
                    self.pending += &self.twin(own.text).unwrap_or_default();
                }
            }
        }
        for line in lines {
            if let [name, Token { text: "=", .. }, instruction @ ..] = line {
                self.result_type(instruction)
                    .into_iter()
                    .for_each(|ty| self.add_local(name.text, ty));
            }
        }
    }

    fn add_local(&mut self, name: &'a str, ty: Pointer) {
        let twin = self.new_name();
        self.locals.insert(name, (ty, twin));
    }

    fn new_name(&mut self) -> String {
        self.casts += 1;
        format!("%{PREFIX}{}", self.casts)
    }

    fn twin(&self, name: &str) -> Option<String> {
        let (ty, twin) = self.locals.get(name)?;
        Some(format!("  {twin} = bitcast {ty} {name} to {}\n", ty.to("i8")))
    }

    fn result_type(&self, instruction: Tokens<'t, 'a>) -> Option<Pointer> {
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
    fn slot_pointer(&self, function: &str, slot: usize, ty: Tokens<'_, '_>) -> Option<Pointer> {
        let (raw, _) = Pointer::parse(ty)?;
        let pointee = self.signatures.get(function).and_then(|it| it.get(slot)?.as_deref());
        Some(pointee.map_or(raw.clone(), |it| raw.to(self.ty(&Vec::from_iter(tokens(it))))))
    }

    fn slot_type(&self, function: &str, slot: usize, ty: Tokens<'_, '_>) -> String {
        self.slot_pointer(function, slot, ty).map_or_else(|| self.ty(ty), |it| it.to_string())
    }

    fn line(&mut self, text: &str, line: Tokens<'t, 'a>) {
        let is_instruction = text.starts_with(' ');
        if is_instruction {
            self.output += &std::mem::take(&mut self.pending);
        }
        let translated = match line {
            _ if !line.iter().any(|it| it.text == "ptr") => None,
            [name, equals @ Token { text: "=", .. }, rest @ ..] if is_instruction => {
                let (instruction, twin) = (self.instruction(rest), self.twin(name.text));
                Some(format!(
                    "{} {} {instruction}\n{}",
                    name.text,
                    equals.text,
                    twin.unwrap_or_default()
                ))
            }
            _ if is_instruction => Some(self.instruction(line)),
            _ => self.declaration(line),
        };
        // An `alloca` needs its twin though it has no `ptr`.
        let twin = line.first().filter(|_| is_instruction && translated.is_none());
        let twin = twin.and_then(|name| self.twin(name.text)).unwrap_or_default();
        _ = write!(self.output, "{}\n{twin}", translated.as_deref().unwrap_or(text));
    }

    fn declaration(&self, line: Tokens<'t, 'a>) -> Option<String> {
        match line.first()?.text {
            "define" | "declare" => {
                let (head, name, parameters, tail) = split_call(line)?;
                let parameter = |(slot, parameter)| {
                    let (ty, rest) = split_type(parameter);
                    format!("{} {}", self.slot_type(name, slot, ty), self.ty(rest))
                };
                let parameters = Vec::from_iter((1..).zip(parameters).map(parameter));
                Some(self.join_call(head, name, &parameters, tail))
            }
            "@llvm.global_ctors" | "@llvm.global_dtors" => Some(
                self.text(line, Some(Names::Typed)).replace("i32, i8*, i8*", "i32, void ()*, i8*"),
            ),
            name if name.starts_with('@') => Some(format!("{name} {}", self.raw(&line[1..]))),
            name if name.starts_with('!') => Some(self.text(line, Some(Names::Typed))),
            _ => Some(self.ty(line)),
        }
    }

    fn join_call(
        &self,
        head: Tokens<'_, '_>,
        name: &str,
        items: &[String],
        tail: Tokens<'_, '_>,
    ) -> String {
        let (before, result) = split_last_type(head);
        let result = self.slot_type(name, 0, result);
        format!("{} {result} {name}({}) {}", self.ty(before), items.join(", "), self.ty(tail))
    }

    fn instruction(&mut self, instruction: Tokens<'t, 'a>) -> String {
        let translated =
            if is_call(instruction) { self.call(instruction) } else { self.access(instruction) };
        translated.unwrap_or_else(|| self.raw(instruction))
    }

    fn call(&mut self, instruction: Tokens<'t, 'a>) -> Option<String> {
        let (head, name, arguments, tail) = split_call(instruction)?;
        let argument = |(slot, argument): (usize, Tokens<'t, 'a>)| match self
            .slot_pointer(name, slot, argument)
        {
            Some(wanted) => self.operand(argument, &wanted.pointee),
            None if argument[0].text == "metadata" => self.text(argument, Some(Names::Typed)),
            None => self.raw(argument),
        };
        let arguments = Vec::from_iter((1..).zip(arguments).map(argument));
        Some(self.join_call(head, name, &arguments, tail))
    }

    /// An instruction that says what one of its operands points at.
    fn access(&mut self, instruction: Tokens<'t, 'a>) -> Option<String> {
        let items = split_items(instruction);
        let after_keywords = |item: Tokens<'t, 'a>| {
            const KEYWORDS: [&str; 2] = ["atomic", "volatile"];
            &item[1 + item[1..].iter().take_while(|it| KEYWORDS.contains(&it.text)).count()..]
        };
        let (position, pointee) = match instruction.first()?.text {
            "alloca" => return Some(self.ty(instruction)),
            "load" | "getelementptr" => (1, split_last_type(items[0]).1),
            "store" => (1, split_type(after_keywords(items[0])).0),
            "atomicrmw" | "cmpxchg" => (0, split_type(items.get(1)?).0),
            _ => return None,
        };
        let (pointee, item) = (self.ty(pointee), *items.get(position)?);
        let (before, operand) = item.split_at(item.iter().position(|it| it.text == "ptr")?);
        let is_type = |index| index == 0 && instruction[0].text != "store";
        let mut texts = Vec::from_iter(
            (items.iter().enumerate())
                .map(|(index, it)| if is_type(index) { self.ty(it) } else { self.raw(it) }),
        );
        // An atomic load or store has its ordering after the pointer.
        let is_atomic = instruction.get(1).is_some_and(|it| it.text == "atomic");
        let (operand, ordering) = operand.split_at(operand.len() - usize::from(is_atomic));
        texts[position] = format!(
            "{} {} {}",
            self.ty(before),
            self.operand(operand, &pointee),
            self.ty(ordering)
        );
        Some(texts.join(", "))
    }

    /// A `ptr` operand as a pointer to `pointee`. A cast that this needs goes before the line.
    fn operand(&mut self, operand: Tokens<'t, 'a>, pointee: &str) -> String {
        let Some((raw, rest)) = Pointer::parse(operand) else { return self.raw(operand) };
        let (wanted, (attributes, value)) = (raw.to(pointee), split_value(rest));
        let value = match value {
            [local] if local.text.starts_with('%') => {
                let own = self.locals.get(local.text).map_or(raw, |it| it.0.clone());
                if own == wanted {
                    local.text.to_owned()
                } else {
                    let cast = self.new_name();
                    _ = writeln!(
                        self.output,
                        "  {cast} = bitcast {own} {} to {wanted}",
                        local.text
                    );
                    cast
                }
            }
            _ => format!("bitcast ({raw} {} to {wanted})", self.raw(value)),
        };
        format!("{wanted} {} {value}", self.ty(attributes))
    }

    /// Tokens in which no name is that of a value.
    fn ty(&self, tokens: Tokens<'_, '_>) -> String {
        self.text(tokens, None)
    }

    fn raw(&self, tokens: Tokens<'_, '_>) -> String {
        self.text(tokens, Some(Names::Raw))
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

fn is_call(instruction: Tokens<'_, '_>) -> bool {
    instruction.iter().take(2).any(|it| it.text == "call")
}

/// What comes before a function's name, the name, the list after it, and the rest.
fn split_call<'t, 'a>(
    line: Tokens<'t, 'a>,
) -> Option<(Tokens<'t, 'a>, &'a str, Vec<Tokens<'t, 'a>>, Tokens<'t, 'a>)> {
    let name = line.iter().position(|it| it.text.starts_with('@'))?;
    let (items, rest) = list_items(&line[name + 1..])?;
    Some((&line[..name], line[name].text, items, rest))
}
