//! Attributes. Those newer than 3.7 only promise things, so leaving them out is always sound.

use rustc_hash::FxHashMap;

use super::dialect;
use crate::bitcode::codes::{attribute, block};
use crate::bitcode::stream::{Records, Writer};
use crate::bitcode::{Error, Result};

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

/// The new number of each list of attributes, by its old one. 0 is the empty list.
pub struct AttributeLists(Vec<u64>);

impl AttributeLists {
    pub fn renumber(&self, list: &mut u64) -> Result<()> {
        let new = usize::try_from(*list).ok().and_then(|old| self.0.get(old));
        *list = *new.ok_or(Error::Operands { code: attribute::LIST })?;
        Ok(())
    }
}

/// Writes the groups and the lists. As in DXC's, none is empty or repeated, they are numbered
/// without gaps, and a list has its function's own group last.
pub fn write(
    writer: &mut Writer<'_>,
    groups: &Records<'_>,
    lists: &Records<'_>,
) -> Result<AttributeLists> {
    let groups: FxHashMap<_, _> = groups.iter().map(convert_group).collect::<Result<_>>()?;
    let (mut new_groups, mut new_lists) = (Numbered::default(), Numbered::default());
    let mut numbers = vec![0];
    for (code, list) in lists.iter() {
        if code != attribute::LIST {
            return Err(Error::unlisted("attribute list", code));
        }
        let members = list.iter().map(|id| groups.get(id).ok_or(Error::Operands { code }));
        let mut members = members.collect::<Result<Vec<_>>>()?;
        members.retain(|group| group.len() > 1);
        members.sort_by_key(|group| group[0]);
        let list: Vec<_> = members.into_iter().map(|group| new_groups.number(group)).collect();
        numbers.push(if list.is_empty() { 0 } else { new_lists.number(&list) });
    }

    if !new_lists.items.is_empty() {
        dialect::open(writer, block::ATTRIBUTE_GROUPS);
        for (id, group) in (1..).zip(&new_groups.items) {
            writer.plain(attribute::GROUP, &[&[id], &group[..]].concat());
        }
        writer.end();
        dialect::open(writer, block::ATTRIBUTE_LISTS);
        new_lists.items.iter().for_each(|list| writer.plain(attribute::LIST, list));
        writer.end();
    }
    Ok(AttributeLists(numbers))
}

/// Distinct items, numbered from 1 as they first occur.
#[derive(Default)]
struct Numbered {
    items: Vec<Vec<u64>>,
    numbers: FxHashMap<Vec<u64>, u64>,
}

impl Numbered {
    fn number(&mut self, item: &[u64]) -> u64 {
        *self.numbers.entry(item.to_vec()).or_insert_with(|| {
            self.items.push(item.to_vec());
            self.items.len() as u64
        })
    }
}

/// A group's ID, and its parameter's index followed by the attributes that 3.7 has.
fn convert_group((code, operands): (u32, &[u64])) -> Result<(u64, Vec<u64>)> {
    if code != attribute::GROUP {
        return Err(Error::unlisted("attribute group", code));
    }
    let (&[id, parameter], mut rest) =
        operands.split_first_chunk().ok_or(Error::Operands { code })?;
    let mut group = vec![parameter];
    while !rest.is_empty() {
        rest = convert_first(rest, &mut group).ok_or(Error::Operands { code })?;
    }
    Ok((id, group))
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
