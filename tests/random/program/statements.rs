//! Random statements, which end, and in which no thread races another.

use super::scope::{COUNTERS, SLOTS, Scope};
use super::types::{BOOL, UINT};

/// Where a statement stands.
#[derive(Clone, Copy)]
pub struct Position {
    /// How many more levels of statements it may have inside.
    pub depth: u32,
    /// No barrier follows.
    pub may_return: bool,
}

impl Scope {
    pub fn statements(&mut self, position: Position, count: usize) -> String {
        (0..count).map(|_| self.statement(position) + "\n").collect()
    }

    /// The inside of a statement, with its braces.
    fn block(&mut self, outer: Position) -> String {
        let count = self.rng.usize(1..4);
        let inside = self.statements(Position { depth: outer.depth - 1, ..outer }, count);
        format!("{{\n{}}}", String::from_iter(inside.lines().map(|line| format!("  {line}\n"))))
    }

    fn statement(&mut self, position: Position) -> String {
        let mut exits =
            if self.loops.is_empty() { Vec::new() } else { ["break", "continue"].repeat(2) };
        exits.extend(position.may_return.then_some("return"));
        match (self.rng.u8(..100), position.depth) {
            (..20, 1..) => {
                let (hint, test) =
                    (self.pick(&["", "", "", "[branch] ", "[flatten] "]), self.expression(BOOL, 2));
                let then = format!("{hint}if ({test}) {}", self.block(position));
                if self.chance(0.5) {
                    format!("{then} else {}", self.block(position))
                } else {
                    then
                }
            }
            (20..32, 1..) => self.repetition(position),
            (32..38, 1..) => self.switch(position),
            (38..47, _) if !exits.is_empty() => {
                format!("if (({} & 7) == 5) {};", self.expression(UINT, 1), self.pick(&exits))
            }
            (47..68, _) => self.hazard().unwrap_or_else(|| self.assignment()),
            _ => self.assignment(),
        }
    }

    fn switch(&mut self, position: Position) -> String {
        let mut text =
            format!("switch ({} & {}) {{\n", self.expression(UINT, 1), self.pick(&[1, 3, 7, 255]));
        let count = self.rng.usize(1..5);
        let cases =
            self.rng.choose_multiple(0..8, count).into_iter().map(|it| format!("case {it}"));
        for label in Vec::from_iter(cases).into_iter().chain(["default".into()]) {
            // Which lanes run together after falling through is not defined.
            let falls = self.chance(0.15) && !self.features.waves;
            text += &format!(
                "{label}: {}{}\n",
                self.block(position),
                if falls { "" } else { " break;" }
            );
        }
        text + "}"
    }

    fn repetition(&mut self, position: Position) -> String {
        let (name, hint) = (self.new_name("i"), self.pick(&["", "", "[loop] "]));
        let count = match self.rng.u8(..3) {
            0 => self.rng.u8(1..5).to_string(),
            1 => format!("({} & 3)", self.constant(UINT, -1)),
            _ => format!("({} & 3)", self.leaf(UINT, 0)),
        };
        self.loops.push(name.clone());
        let body = self.block(position);
        self.loops.pop();
        match self.chance(0.7) {
            true => format!("{hint}for (uint {name} = 0; {name} < {count}; {name}++) {body}"),
            false => format!("uint {name} = 0;\n{hint}do {body} while (++{name} < {count});"),
        }
    }

    fn assignment(&mut self) -> String {
        let (word, target) = (self.expression(UINT, 2), self.pick(&["v0", "v1"]));
        match self.rng.u8(..100) {
            ..55 => {
                let ((name, ty), depth) = (self.pick(&self.locals.clone()), self.rng.i32(1..4));
                let operator = if ty.is_integer() { self.pick(&["=", "+=", "^="]) } else { "=" };
                format!("{name} {operator} {};", self.expression(ty, depth))
            }
            55..75 => {
                let local = format!("local[{}]", self.index(4, 1));
                let cell = format!("grid[{}].v[{}]", self.index(2, 1), self.index(3, 1));
                let place = self.pick(&[local, cell, "own[lane]".into()]);
                format!("{place} {} {word};", self.pick(&["=", "+="]))
            }
            75..87 => format!("output.Store(4 * (id * {SLOTS} + {}), {word});", self.index(8, 0)),
            87..92 => {
                let counter = self.rng.usize(..COUNTERS.len());
                format!("Interlocked{}(counters[{counter}], {word});", COUNTERS[counter])
            }
            92..96 => {
                let name = self.pick(&["Add", "And", "Or", "Xor", "Min", "Max", "Exchange"]);
                format!(
                    "Interlocked{name}(own[lane], {}, {target});",
                    self.pick(&[&word, "0u", "~0u"])
                )
            }
            _ => {
                let expected = self.leaf(UINT, 0);
                format!("InterlockedCompareExchange(own[lane], {expected}, {word}, {target});")
            }
        }
    }
}
