//! What is said once about a whole batch: warnings that repeat, and names that match nothing.

use std::collections::HashMap;

use dxil_opt::Diagnostic;
use dxil_opt::dxil::Lookup;
use dxil_opt::pass::did_you_mean;

/// Warnings, gathered by their wording.
#[derive(Default)]
pub struct Repeats {
    /// In the order in which they first appeared.
    kinds: Vec<Repeat>,
    by_wording: HashMap<(String, String), usize>,
}

struct Repeat {
    first: Diagnostic,
    first_input: String,
    last_input: String,
    further_inputs: usize,
    is_always_the_same: bool,
}

impl Repeats {
    pub fn add(&mut self, input: String, diagnostic: &Diagnostic) {
        let key = (diagnostic.name.clone(), wording(&diagnostic.message));
        let known = self.by_wording.get(&key).map(|&index| &mut self.kinds[index]);
        match known {
            // One input's own warnings are all told.
            Some(known) if known.first_input != input => {
                known.further_inputs += usize::from(known.last_input != input);
                known.is_always_the_same &= known.first.message == diagnostic.message;
                known.last_input = input;
            }
            _ => {
                self.by_wording.entry(key).or_insert(self.kinds.len());
                self.kinds.push(Repeat {
                    first: diagnostic.clone(),
                    first_input: input.clone(),
                    last_input: input,
                    further_inputs: 0,
                    is_always_the_same: true,
                });
            }
        }
    }

    /// Each warning, with the inputs that it is about.
    pub fn lines(&self) -> impl Iterator<Item = (String, &Diagnostic)> {
        self.kinds.iter().map(
            |Repeat { first, first_input, further_inputs, is_always_the_same, .. }| {
                let inputs = match (further_inputs, is_always_the_same) {
                    (0, _) => first_input.clone(),
                    (more, true) => format!("{first_input} and {more} more"),
                    (more, false) => {
                        format!("{first_input} and, with other details in --report, {more} more")
                    }
                };
                (inputs, first)
            },
        )
    }
}

/// A message without its numbers and quoted names.
fn wording(message: &str) -> String {
    let unquoted = message.split('`').step_by(2).flat_map(str::chars);
    unquoted.filter(|character| !character.is_ascii_digit()).collect()
}

/// The names that passes looked for.
#[derive(Default)]
pub struct Names(Vec<Name>);

struct Name {
    pass: String,
    name: String,
    is_found: bool,
    near: Vec<String>,
}

impl Names {
    pub fn add(&mut self, lookup: &Lookup) {
        let Lookup { pass, name, miss, nearest, .. } = lookup;
        let known = self.0.iter().position(|it| (&it.pass, &it.name) == (pass, name));
        let index = known.unwrap_or_else(|| {
            self.0.push(Name {
                pass: pass.clone(),
                name: name.clone(),
                is_found: false,
                near: Vec::new(),
            });
            self.0.len() - 1
        });
        let known = &mut self.0[index];
        known.is_found |= miss.is_none();
        known.near.extend(nearest.clone().filter(|it| !known.near.contains(it)));
    }

    /// A warning for each that no input has.
    pub fn unmatched(&self) -> impl Iterator<Item = Diagnostic> {
        self.0.iter().filter(|it| !it.is_found).map(|Name { pass, name, near, .. }| {
            let message = format!("{pass}: `{name}` matches no input{}", did_you_mean(name, near));
            Diagnostic::warning(Lookup::WARNING, message)
        })
    }
}
