//! Attributes. Those newer than 3.7 only promise things, so leaving them out is always sound.

use super::{Transcoder, blocks, unknown};
use crate::bitcode::Result;
use crate::bitcode::codes::attribute;

// What follows an attribute's first operand.
const FLAG: u64 = 0;
const INTEGER: u64 = 1;
const STRING: u64 = 3;
const STRING_WITH_VALUE: u64 = 4;
const TYPE_ABSENT: u64 = 5;
const TYPE: u64 = 6;

const READ_NONE: u64 = 20;
const READ_ONLY: u64 = 21;
const UNWIND_TABLE: u64 = 33;
const ARG_MEM_ONLY: u64 = 45;
const LAST_KIND_OF_3_7: u64 = ARG_MEM_ONLY;
const MEMORY: u64 = 86;

impl Transcoder<'_> {
    pub(super) fn attribute_groups(&mut self) -> Result<()> {
        self.writer.enter(blocks::ATTRIBUTE_GROUPS);
        let mut group = Vec::new();
        while self.next_record()? {
            if self.record.code != attribute::GROUP {
                return Err(unknown("attribute group", &self.record));
            }
            let header @ [id, _parameter] = self.record.fields()?;
            group.clear();
            group.extend(header);
            let mut rest = &self.record.operands[header.len()..];
            while !rest.is_empty() {
                rest = convert_first(rest, &mut group).ok_or_else(|| self.record.malformed())?;
            }
            if group.len() == header.len() {
                self.empty_attribute_groups.insert(id);
            } else {
                self.writer.record(attribute::GROUP, &group);
            }
        }
        self.writer.end();
        Ok(())
    }

    pub(super) fn attribute_lists(&mut self) -> Result<()> {
        self.writer.enter(blocks::ATTRIBUTE_LISTS);
        while self.next_record()? {
            if self.record.code != attribute::LIST {
                return Err(unknown("attribute list", &self.record));
            }
            self.record.operands.retain(|group| !self.empty_attribute_groups.contains(group));
            self.emit();
        }
        self.writer.end();
        Ok(())
    }
}

/// Appends the 3.7 form of the first attribute to `group`, and returns the other attributes.
fn convert_first<'a>(attributes: &'a [u64], group: &mut Vec<u64>) -> Option<&'a [u64]> {
    let mut push = |attribute: &[u64]| {
        if attribute[1] <= LAST_KIND_OF_3_7 {
            group.extend(attribute);
        }
    };
    match *attributes {
        [INTEGER, MEMORY, effects, ref rest @ ..] => {
            memory_flags(effects).for_each(|kind| push(&[FLAG, kind]));
            Some(rest)
        }
        [FLAG | TYPE_ABSENT, kind, ref rest @ ..]
        | [TYPE, kind, _, ref rest @ ..]
        | [INTEGER, kind @ UNWIND_TABLE, _, ref rest @ ..] => {
            push(&[FLAG, kind]);
            Some(rest)
        }
        [INTEGER, kind, value, ref rest @ ..] => {
            push(&[INTEGER, kind, value]);
            Some(rest)
        }
        [form @ (STRING | STRING_WITH_VALUE), ..] => {
            let mut terminators = (0..attributes.len()).filter(|&index| attributes[index] == 0);
            let last = terminators.nth(usize::from(form == STRING_WITH_VALUE))?;
            group.extend(&attributes[..=last]);
            Some(&attributes[last + 1..])
        }
        _ => None,
    }
}

/// The flags that `memory(...)` stands for. It has a read and a write bit for each of argument,
/// inaccessible and other memory.
fn memory_flags(effects: u64) -> impl Iterator<Item = u64> {
    const WRITES: u64 = 0b10_10_10;
    const ARGUMENTS: u64 = 0b00_00_11;
    let any = effects != 0;
    [
        (READ_NONE, !any),
        (READ_ONLY, any && effects & WRITES == 0),
        (ARG_MEM_ONLY, any && effects & !ARGUMENTS == 0),
    ]
    .into_iter()
    .filter_map(|(kind, holds)| holds.then_some(kind))
}
