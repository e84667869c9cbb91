//! What debug records need from elsewhere in the module. Only modules that have any are scanned.

use rustc_hash::FxHashMap;

use super::metadata::split_strings;
use crate::bitcode::codes::{block, constant, metadata, module};
use crate::bitcode::stream::{Entry, Reader, Record};
use crate::bitcode::{Result, debug_links};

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
    /// By value number; `None` for all but integers.
    values: Vec<Option<i64>>,
    metadata: Vec<Metadata<'a>>,
    links: FxHashMap<Reference, [Reference; 2]>,
}

impl<'a> DebugIndex<'a> {
    pub fn scan(bitcode: &'a [u8]) -> Result<Self> {
        let mut index = Self::default();
        let (mut reader, mut record) = (Reader::new(bitcode)?, Record::default());
        reader.find_block(block::MODULE)?;
        loop {
            match reader.advance(&mut record)? {
                Entry::Record if matches!(record.code, module::GLOBAL_VAR | module::FUNCTION) => {
                    index.values.push(None);
                }
                Entry::Record => {}
                Entry::Block(block::CONSTANTS) => index.scan_constants(&mut reader)?,
                Entry::Block(block::METADATA) => index.scan_metadata(&mut reader)?,
                Entry::Block(block::FUNCTION) | Entry::End => return Ok(index),
                Entry::Block(_) => reader.skip_block()?,
            }
        }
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

    fn scan_constants(&mut self, reader: &mut Reader<'a>) -> Result<()> {
        let mut record = Record::default();
        while reader.next_record(&mut record)? {
            self.values.push(match record.code {
                constant::SET_TYPE => continue,
                constant::NULL => Some(0),
                constant::INTEGER => Some(decode_signed(record.fields::<1>()?[0])),
                _ => None,
            });
        }
        Ok(())
    }

    fn scan_metadata(&mut self, reader: &mut Reader<'a>) -> Result<()> {
        let mut record = Record::default();
        while reader.next_record(&mut record)? {
            match record.code {
                metadata::STRINGS => {
                    self.metadata.extend(split_strings(&record)?.into_iter().map(Metadata::String));
                }
                metadata::NAME if record.spells(debug_links::NAME) => {
                    reader.next_record(&mut record)?;
                    record.operands.iter().for_each(|number| self.add_link(number.wrapping_add(1)));
                }
                code if metadata::is_numbered(code) => self.metadata.push(self.describe(&record)),
                _ => {}
            }
        }
        Ok(())
    }

    fn describe(&self, record: &Record<'_>) -> Metadata<'a> {
        let operand = |index| record.operands.get(index).copied().unwrap_or(0);
        match record.code {
            metadata::VALUE => match self.values.get(operand(1) as usize) {
                Some(&Some(value)) => Metadata::Integer(value),
                _ => Metadata::Other,
            },
            metadata::NODE | metadata::DISTINCT_NODE => {
                Metadata::Tuple(std::array::from_fn(operand))
            }
            metadata::GLOBAL_VAR_EXPRESSION => Metadata::VariableExpression(operand(1)),
            _ => Metadata::Other,
        }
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
