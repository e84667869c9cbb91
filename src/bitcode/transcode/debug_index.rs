//! What debug records need from elsewhere in the module.

use rustc_hash::FxHashMap;

use crate::bitcode::codes::{constant, metadata};
use crate::bitcode::stream::Records;

/// How records refer to metadata: by its number plus one, with 0 for none.
pub type Reference = u64;

enum Metadata<'a> {
    String(&'a [u8]),
    Integer(i64),
    /// The leading operands, which is all that a link has.
    Tuple([Reference; 3]),
    /// LLVM 16's pairing of a global variable with an expression.
    VariableExpression(Reference),
    Other,
}

/// The module's metadata and debug links.
#[derive(Default)]
pub struct DebugIndex<'a> {
    metadata: Vec<Metadata<'a>>,
    links: FxHashMap<Reference, [Reference; 2]>,
}

impl<'a> DebugIndex<'a> {
    /// Takes the numbered `records`, the numbers of the `links`, and the module's `constants`,
    /// which are numbered after its `globals`.
    pub fn new(
        records: &Records<'a>,
        links: &[u64],
        constants: &Records<'_>,
        globals: u64,
    ) -> Self {
        let values = constants.iter().filter(|&(code, _)| code != constant::SET_TYPE);
        let values: Vec<_> = values.collect();
        let integer = |value: u64| {
            let &(code, operands) =
                values.get(usize::try_from(value.checked_sub(globals)?).ok()?)?;
            match code {
                constant::NULL => Some(0),
                constant::INTEGER => operands.first().copied().map(decode_signed),
                _ => None,
            }
        };
        let describe = |(number, (code, operands)): (usize, (u32, &[u64]))| {
            let operand = |index| operands.get(index).copied().unwrap_or(0);
            match code {
                metadata::STRING => Metadata::String(records.blob(number)),
                metadata::VALUE => integer(operand(1)).map_or(Metadata::Other, Metadata::Integer),
                metadata::NODE | metadata::DISTINCT_NODE => {
                    Metadata::Tuple(std::array::from_fn(operand))
                }
                metadata::GLOBAL_VAR_EXPRESSION => Metadata::VariableExpression(operand(1)),
                _ => Metadata::Other,
            }
        };
        let mut index = Self {
            metadata: records.iter().enumerate().map(describe).collect(),
            ..Self::default()
        };
        links.iter().for_each(|number| index.add_link(number.wrapping_add(1)));
        index
    }

    /// What follows the subject in its link, if it has one.
    pub fn link(&self, subject: Reference) -> Option<[Reference; 2]> {
        self.links.get(&subject).copied()
    }

    /// The value of an integer constant, or of a string of digits.
    pub fn integer(&self, reference: Reference) -> Option<i64> {
        match self.get(reference)? {
            Metadata::Integer(value) => Some(*value),
            Metadata::String(digits) => str::from_utf8(digits).ok()?.parse().ok(),
            _ => None,
        }
    }

    /// Makes references to a variable with an expression refer to the variable, as in 3.7.
    pub fn unwrap_variables(&self, references: &mut [Reference]) {
        for reference in references {
            if let Some(Metadata::VariableExpression(variable)) = self.get(*reference) {
                *reference = *variable;
            }
        }
    }

    fn get(&self, reference: Reference) -> Option<&Metadata<'a>> {
        self.metadata.get(usize::try_from(reference.checked_sub(1)?).ok()?)
    }

    fn add_link(&mut self, link: Reference) {
        if let Some(&Metadata::Tuple(mut operands)) = self.get(link) {
            self.unwrap_variables(&mut operands);
            let [subject, targets @ ..] = operands;
            self.links.insert(subject, targets);
        }
    }
}

/// Reads a magnitude that is followed by a sign bit.
pub fn decode_signed(encoded: u64) -> i64 {
    match (encoded >> 1, encoded & 1) {
        (magnitude, 0) => magnitude as i64,
        (0, _) => i64::MIN,
        (magnitude, _) => -(magnitude as i64),
    }
}
