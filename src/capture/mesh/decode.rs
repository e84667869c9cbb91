//! Gathers the records of a buffer into groups.

use std::collections::BTreeMap;

use super::record::ALL_WORDS;
use super::{
    Counts, Event, Group, GroupId, Interface, Layout, Output, Primitive, Rate, Record, Records,
    Value,
};
use crate::capture::Error;
use crate::capture::words::Words;

/// Everything that a buffer holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Capture {
    /// The shader's declarations.
    pub interface: Interface,
    /// The layout of the records; `None` if there are none.
    pub records: Option<Records>,
    /// The groups, in order of their ids.
    pub groups: Vec<Group>,
    pub(super) bytes_asked: u32,
    pub(super) bytes_captured: u32,
    /// How many records replaced an earlier one with something else.
    pub(super) rewrites: usize,
}

impl Capture {
    /// Reads a whole buffer, of the `uav-size` that the shader was instrumented with. Zero padding
    /// may follow.
    ///
    /// After an overflow, the capture holds what fitted and its [`summary`](Self::summary) says
    /// what did not. Where an output was written twice, the later record wins.
    pub fn decode(buffer: &[u8], interface: Interface) -> Result<Self, Error> {
        let words = Words::new(buffer)?;
        let layout = find_layout(words)?;
        let counter = layout.counter_offset() as usize / 4;
        let bytes_asked = words.at(counter);
        if bytes_asked % 4 != 0 {
            let cause = format!("the counter, {bytes_asked}, is not a multiple of 4; {SIZE_HINT}");
            return Err(Error::at_word(counter, cause));
        }
        let overflowed = bytes_asked > layout.capacity();
        let reserved = words.first(bytes_asked.min(layout.capacity()) as usize / 4);

        let mut groups = BTreeMap::new();
        let (mut records, mut rewrites, mut next) = (None, 0, 0);
        while next < reserved.len() {
            if reserved.at(next) == 0 {
                // The first record that did not fit leaves a gap shorter than itself.
                if overflowed && reserved.len() - next < ALL_WORDS {
                    break;
                }
                let cause = format!(
                    "no record starts here, but the counter reports {bytes_asked} bytes; {SIZE_HINT}"
                );
                return Err(Error::at_word(next, cause));
            }
            let here = |cause| Error::at_word(next, cause);
            let (Record { origin, event }, length) =
                Record::decode(reserved, next).map_err(here)?;
            let first = *records.get_or_insert(origin.records());
            if origin.records() != first {
                return Err(here(format!(
                    "this `{}` record follows `{first}` records",
                    origin.records()
                )));
            }
            let id = GroupId::from(origin);
            let group = groups.entry(id).or_insert_with(|| Group::new(id));
            rewrites += usize::from(apply(event, group, &interface).map_err(here)?);
            next += length;
        }

        if let Some(stray) = words.first(layout.capacity() as usize / 4).next_written(next) {
            let cause = format!(
                "data follows the {bytes_asked} bytes that the counter at byte {:#x} reports; {SIZE_HINT}",
                layout.counter_offset()
            );
            return Err(Error::at_word(stray, cause));
        }
        let groups = groups.into_values().collect();
        Ok(Self {
            interface,
            records,
            groups,
            bytes_asked,
            bytes_captured: 4 * next as u32,
            rewrites,
        })
    }

    /// Whether the shader set `SV_CullPrimitive` on a primitive. `pix` records do not say.
    pub fn is_culled(&self, primitive: &Primitive) -> bool {
        let cull = self.interface.output(Rate::Primitive, "SV_CullPrimitive");
        cull.and_then(|cull| primitive.outputs.get(cull, 0))
            .is_some_and(|value| value.to_f64() != 0.0)
    }
}

/// The counter shows where a padded buffer ends: it is the last word written, and the spill area
/// before it is blank, which no stretch of records is.
fn find_layout(words: Words<'_>) -> Result<Layout, Error> {
    let by_counter = words.last_written().and_then(|counter| {
        let layout = Layout::with_counter_at(4 * counter as u64)?;
        let past_spilled_record = layout.capacity() as usize / 4 + ALL_WORDS;
        let is_whole = layout.size_in_bytes() as usize / 4 <= words.len();
        (is_whole && words.next_written(past_spilled_record) == Some(counter)).then_some(layout)
    });
    by_counter.map_or_else(|| Layout::new(4 * words.len() as u64), Ok).map_err(|error| {
        Error::at_word(words.len(), format!("the buffer cannot end here: {error}"))
    })
}

const SIZE_HINT: &str = "all uav-size bytes must be zeroed before the draw, and read back after it";
const SHADER_HINT: &str = "is this the shader that wrote the buffer?";

/// Adds an event to its group, and says whether that replaced something different.
fn apply(event: Event<u32>, group: &mut Group, interface: &Interface) -> Result<bool, String> {
    match event {
        Event::Counts { vertices, primitives } => {
            let counts = Counts { vertices, primitives };
            Ok(group.counts.replace(counts).is_some_and(|old| old != counts))
        }
        Event::Indices { primitive, indices } => {
            check_index(interface, Rate::Primitive, primitive, group.id)?;
            let indices = &indices[..interface.topology.corners()];
            let old =
                group.primitives.entry(primitive).or_default().indices.replace(indices.to_vec());
            Ok(old.is_some_and(|old| old != indices))
        }
        Event::Value { rate, index, element, row, column, tag, bits } => {
            let output = find_output(interface, rate, element, row, column)?;
            let value = Value::read(output.scalar, tag, bits).ok_or_else(|| {
                format!(
                    "the record's type is {tag}, but {} is {}; {SHADER_HINT}",
                    output.name(),
                    output.scalar
                )
            })?;
            check_index(interface, rate, index, group.id)?;
            let outputs = match rate {
                Rate::Vertex => group.vertices.entry(index).or_default(),
                Rate::Primitive => &mut group.primitives.entry(index).or_default().outputs,
            };
            let old = outputs.set(output, column, value);
            Ok(old.is_some_and(|old| old.to_f64().total_cmp(&value.to_f64()).is_ne()))
        }
    }
}

fn find_output(
    interface: &Interface,
    rate: Rate,
    element: u16,
    row: u32,
    column: u16,
) -> Result<&Output, String> {
    let mut outputs = interface.outputs(rate).iter();
    outputs.find(|output| (output.element, output.row) == (element, row) && column < output.columns).ok_or_else(|| {
        format!("the shader has no {rate} output with signature id {element}, row {row}, column {column}; {SHADER_HINT}")
    })
}

fn check_index(
    interface: &Interface,
    rate: Rate,
    index: u32,
    group: GroupId,
) -> Result<(), String> {
    let declared = interface.max_count(rate);
    if index < declared {
        return Ok(());
    }
    Err(format!(
        "{group} writes {rate} {index}, but the shader declares {declared}: \
         it writes out of bounds, or another shader wrote the buffer"
    ))
}
