//! The dependency tables, and the two layouts that they are stored in.

use std::iter;

use crate::dxil::{EntryPoint, SignatureElement, Stage};

/// A signature has 32 rows of 4 columns, so one `u128` has a bit for each scalar.
pub const MAX_SCALARS: u32 = u128::BITS;

#[derive(Clone, PartialEq)]
pub struct ViewState {
    inputs: u32,
    /// One for each stream, then one for patch constants or primitive outputs.
    pub tables: Vec<Table>,
}

/// How the scalars of one signature, the targets, depend on those of another.
#[derive(Clone, PartialEq)]
pub struct Table {
    /// False for a domain shader's patch constants, which are the sources of its outputs.
    pub is_output: bool,
    targets: u32,
    /// The targets that depend on the view, in a table that records it.
    on_view: Option<u128>,
    /// For each source, the targets that depend on it.
    on_sources: Vec<u128>,
}

impl Table {
    /// Adds dependencies, as far as the table has room for them.
    pub fn add(&mut self, on_view: u128, on_sources: impl IntoIterator<Item = u128>) {
        let targets = low_bits(self.targets);
        self.on_view = self.on_view.map(|mask| mask | (on_view & targets));
        self.on_sources.iter_mut().zip(on_sources).for_each(|(mask, more)| *mask |= more & targets);
    }

    fn words(&self, masks: impl IntoIterator<Item = u128>) -> impl Iterator<Item = u32> {
        let words =
            |mask: u128| (0..self.targets).step_by(32).map(move |shift| (mask >> shift) as u32);
        masks.into_iter().flat_map(words)
    }
}

impl ViewState {
    /// A state without dependencies, of the size that the entry point's signatures call for.
    pub fn empty(entry: &EntryPoint<'_>, uses_view: bool) -> Self {
        let mut state = Self { inputs: scalar_count(&entry.inputs, 0), tables: Vec::new() };
        for index in 0..table_count(entry.stage) {
            let scalars = match entry.stage {
                Stage::Hull | Stage::Domain | Stage::Mesh if index == 1 => {
                    scalar_count(&entry.patch_constants, 0)
                }
                _ => scalar_count(&entry.outputs, index),
            };
            state.tables.push(state.next_table(entry.stage, scalars, uses_view));
        }
        state
    }

    /// The words of a state with no scalars, which denies no dependency.
    pub fn words_without_room(stage: Stage) -> Vec<u32> {
        vec![0; 1 + table_count(stage) as usize]
    }

    pub fn has_room(&self) -> bool {
        self.inputs != 0 || self.tables.iter().any(|table| table.targets != 0)
    }

    /// Reads the words of `!dx.viewIdState`.
    pub fn parse(words: &[u32], stage: Stage, uses_view: bool) -> Option<Self> {
        let mut words = words.iter().copied();
        let inputs = words.next().filter(|&count| count <= MAX_SCALARS)?;
        let mut state = Self { inputs, tables: Vec::new() };
        for _ in 0..table_count(stage) {
            let scalars = words.next().filter(|&count| count <= MAX_SCALARS)?;
            let mut table = state.next_table(stage, scalars, uses_view);
            for mask in table.on_view.iter_mut().chain(&mut table.on_sources) {
                for shift in (0..table.targets).step_by(32) {
                    *mask |= u128::from(words.next()?) << shift;
                }
            }
            state.tables.push(table);
        }
        words.next().is_none().then_some(state)
    }

    /// Adds the dependencies of `other`, whose size may differ.
    pub fn add(&mut self, other: &Self) {
        for (table, other) in self.tables.iter_mut().zip(&other.tables) {
            table.add(other.on_view.unwrap_or(0), other.on_sources.iter().copied());
        }
    }

    /// Drops the dependencies that `other` denies. It says nothing of what it has no room for.
    pub fn retain(&mut self, other: &Self) {
        for (table, other) in self.tables.iter_mut().zip(&other.tables) {
            let views = table.on_view.iter_mut().zip(&other.on_view);
            let masks = views.chain(table.on_sources.iter_mut().zip(&other.on_sources));
            masks.for_each(|(mask, allowed)| *mask &= allowed | !low_bits(other.targets));
        }
    }

    /// The layout of `!dx.viewIdState`: each table after its count.
    pub fn words(&self) -> Vec<u32> {
        let mut words = vec![self.inputs];
        for table in &self.tables {
            words.push(if table.is_output { table.targets } else { table.on_sources.len() as u32 });
            words.extend(table.words(table.on_view.iter().chain(&table.on_sources).copied()));
        }
        words
    }

    /// The layout of `PSV0`: all view masks, then all tables, padded to whole rows.
    pub fn padded_words(&self) -> Vec<u32> {
        let views = self.tables.iter().flat_map(|table| table.words(table.on_view));
        let sources = self.tables.iter().flat_map(|table| {
            let padded = table.on_sources.iter().copied().chain(iter::repeat(0));
            table.words(padded.take(table.on_sources.len().next_multiple_of(4)))
        });
        views.chain(sources).collect()
    }

    /// The empty table that follows those so far, for a signature of `scalars`.
    fn next_table(&self, stage: Stage, scalars: u32, uses_view: bool) -> Table {
        let (is_output, sources, targets) = match &self.tables[..] {
            [outputs] if stage == Stage::Domain => (false, scalars, outputs.targets),
            _ => (true, self.inputs, scalars),
        };
        let on_view = (uses_view && is_output).then_some(0);
        Table { is_output, targets, on_view, on_sources: vec![0; sources as usize] }
    }
}

fn table_count(stage: Stage) -> u32 {
    match stage {
        Stage::Geometry => 4,
        Stage::Hull | Stage::Domain | Stage::Mesh => 2,
        _ => 1,
    }
}

/// The number of scalars up to the last one that a stream's elements take.
fn scalar_count(signature: &[SignatureElement], stream: u32) -> u32 {
    let end = |element: &SignatureElement| {
        let last_row = element.row_range().next_back()?;
        let columns = u32::from(element.start_column?) + u32::from(element.columns);
        Some(last_row.saturating_mul(4).saturating_add(columns))
    };
    let in_stream = signature.iter().filter(|element| element.stream == stream);
    in_stream.filter_map(end).max().unwrap_or(0).min(MAX_SCALARS)
}

fn low_bits(count: u32) -> u128 {
    u128::MAX.checked_shr(MAX_SCALARS - count).unwrap_or(0)
}
