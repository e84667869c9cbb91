//! Rewrites what LLVM 16 prints for a module with opaque pointers, line by line, with typed ones.
//!
//! A variable, a `getelementptr`, a parameter and a call's result have their own pointer type, and
//! each has a *raw* twin that is cast to `i8*`. Every other pointer is an `i8*`.

use std::fmt::Write;

use super::scope::Scope;
use super::signatures::Signature;
use super::syntax::*;
use crate::llvm::{ModuleRef, Value};
use crate::text::lexer::{Token, tokens};

/// What the names of the added casts start with.
const PREFIX: &str = "dxil-opt.cast.";

/// `signatures` has one for each function, in order.
pub fn to_typed(text: &str, signatures: &[Signature]) -> String {
    let lines = Vec::from_iter(text.lines().map(|line| (line, Vec::from_iter(tokens(line)))));
    let mut translator = Translator::default();
    let mut signatures = signatures.iter();
    for (_, line) in &lines {
        translator.scope.declare(line, &mut signatures);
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

#[derive(Default)]
struct Translator<'t, 'a> {
    scope: Scope<'t, 'a>,
    /// The twins of parameters, which wait for the first block to start.
    pending: String,
    casts: usize,
    output: String,
}

impl<'t, 'a> Translator<'t, 'a> {
    /// Notes the typed pointers of a function ahead, since a use may come before its definition.
    fn enter(&mut self, mut lines: impl Iterator<Item = Tokens<'t, 'a>>) {
        self.scope.locals.clear();
        if let Some((_, name, parameters, _)) = lines.next().and_then(split_call) {
            for (slot, parameter) in (1..).zip(parameters) {
                if let Some((ty, own)) =
                    self.scope.slot_pointer(name, slot, parameter).zip(parameter.last())
                {
                    self.add_local(own.text, ty);
                    self.pending += &self.scope.twin(own.text).unwrap_or_default();
                }
            }
        }
        for line in lines {
            if let [name, Token { text: "=", .. }, instruction @ ..] = line {
                self.scope
                    .result_type(instruction)
                    .into_iter()
                    .for_each(|ty| self.add_local(name.text, ty));
            }
        }
    }

    fn add_local(&mut self, name: &'a str, ty: Pointer) {
        let twin = self.new_name();
        self.scope.locals.insert(name, (ty, twin));
    }

    fn new_name(&mut self) -> String {
        self.casts += 1;
        format!("%{PREFIX}{}", self.casts)
    }

    fn line(&mut self, text: &str, line: Tokens<'t, 'a>) {
        let is_instruction = text.starts_with(' ');
        if is_instruction {
            self.output += &std::mem::take(&mut self.pending);
        }
        let translated = match line {
            _ if !line.iter().any(|it| it.text == "ptr") => None,
            [name, equals @ Token { text: "=", .. }, rest @ ..] if is_instruction => {
                let (instruction, twin) = (self.instruction(rest), self.scope.twin(name.text));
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
        let twin = twin.and_then(|name| self.scope.twin(name.text)).unwrap_or_default();
        _ = write!(self.output, "{}\n{twin}", translated.as_deref().unwrap_or(text));
    }

    fn declaration(&self, line: Tokens<'t, 'a>) -> Option<String> {
        match line.first()?.text {
            "define" | "declare" => {
                let (head, name, parameters, tail) = split_call(line)?;
                let parameter = |(slot, parameter)| {
                    let (ty, rest) = split_type(parameter);
                    format!("{} {}", self.scope.slot_type(name, slot, ty), self.scope.ty(rest))
                };
                let parameters = Vec::from_iter((1..).zip(parameters).map(parameter));
                Some(self.join_call(head, name, &parameters, tail))
            }
            "@llvm.global_ctors" | "@llvm.global_dtors" => {
                Some(self.scope.typed(line).replace("i32, i8*, i8*", "i32, void ()*, i8*"))
            }
            name if name.starts_with('@') => Some(format!("{name} {}", self.scope.raw(&line[1..]))),
            name if name.starts_with('!') => Some(self.scope.typed(line)),
            _ => Some(self.scope.ty(line)),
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
        let result = self.scope.slot_type(name, 0, result);
        format!(
            "{} {result} {name}({}) {}",
            self.scope.ty(before),
            items.join(", "),
            self.scope.ty(tail)
        )
    }

    fn instruction(&mut self, instruction: Tokens<'t, 'a>) -> String {
        let translated =
            if is_call(instruction) { self.call(instruction) } else { self.access(instruction) };
        translated.unwrap_or_else(|| self.scope.raw(instruction))
    }

    fn call(&mut self, instruction: Tokens<'t, 'a>) -> Option<String> {
        let (head, name, arguments, tail) = split_call(instruction)?;
        let argument = |(slot, argument): (usize, Tokens<'t, 'a>)| match self
            .scope
            .slot_pointer(name, slot, argument)
        {
            Some(wanted) => self.operand(argument, &wanted.pointee),
            None if argument[0].text == "metadata" => self.scope.typed(argument),
            None => self.scope.raw(argument),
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
            "alloca" => return Some(self.scope.ty(instruction)),
            "load" | "getelementptr" => (1, split_last_type(items[0]).1),
            "store" => (1, split_type(after_keywords(items[0])).0),
            "atomicrmw" | "cmpxchg" => (0, split_type(items.get(1)?).0),
            _ => return None,
        };
        let (pointee, item) = (self.scope.ty(pointee), *items.get(position)?);
        let (before, operand) = item.split_at(item.iter().position(|it| it.text == "ptr")?);
        let is_type = |index| index == 0 && instruction[0].text != "store";
        let mut texts = Vec::from_iter((items.iter().enumerate()).map(|(index, it)| {
            if is_type(index) { self.scope.ty(it) } else { self.scope.raw(it) }
        }));
        // An atomic load or store has its ordering after the pointer.
        let is_atomic = instruction.get(1).is_some_and(|it| it.text == "atomic");
        let (operand, ordering) = operand.split_at(operand.len() - usize::from(is_atomic));
        texts[position] = format!(
            "{} {} {}",
            self.scope.ty(before),
            self.operand(operand, &pointee),
            self.scope.ty(ordering)
        );
        Some(texts.join(", "))
    }

    /// A `ptr` operand as a pointer to `pointee`. A cast that this needs goes before the line.
    fn operand(&mut self, operand: Tokens<'t, 'a>, pointee: &str) -> String {
        let Some((raw, rest)) = Pointer::parse(operand) else { return self.scope.raw(operand) };
        let (wanted, (attributes, value)) = (raw.to(pointee), split_value(rest));
        let value = match value {
            [local] if local.text.starts_with('%') => {
                let own = self.scope.locals.get(local.text).map_or(raw, |it| it.0.clone());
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
            _ => format!("bitcast ({raw} {} to {wanted})", self.scope.raw(value)),
        };
        format!("{wanted} {} {value}", self.scope.ty(attributes))
    }
}
