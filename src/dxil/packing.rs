//! Where in a signature's rows an element may go, by the rules that DXC packs with and the
//! validator checks.

use super::{Interpolation, SemanticKind, SignatureElement};

/// The kinds of element, in the order in which they must stand within a row.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Arbitrary,
    System,
    Generated,
}

/// How an array continues from a row: to the one above, and to the one below.
type Indexing = [bool; 2];

#[derive(Clone, Copy, Default)]
struct Row {
    columns: [Option<Rank>; 4],
    /// What all its elements share: the interpolation, and the bytes of a component.
    format: Option<(Interpolation, u32)>,
    indexing: Indexing,
    /// A system value allows no further array through its row.
    is_indexing_fixed: bool,
}

/// The rows of one signature, as they fill.
#[derive(Clone)]
pub(crate) struct Packing {
    rows: [Row; SignatureElement::MAX_ROWS as usize],
    has_minimum_precision: bool,
}

impl Packing {
    pub fn new(has_minimum_precision: bool) -> Self {
        Self { rows: Default::default(), has_minimum_precision }
    }

    /// How many rows there are, up to the last that holds anything.
    pub fn row_count(&self) -> u32 {
        self.rows.iter().rposition(|row| row.format.is_some()).map_or(0, |last| last as u32 + 1)
    }

    /// Takes the place that `element` has. Clip and cull distances keep their rows to themselves.
    pub fn occupy(&mut self, element: &SignatureElement) {
        let first = usize::from(element.start_column.unwrap_or(0));
        let columns =
            if element.is_distance() { 0..4 } else { first..first + usize::from(element.columns) };
        let format = Some(self.format_of(element));
        for (offset, index) in (0..).zip(element.row_range()) {
            let Some(row) = self.rows.get_mut(index as usize) else { return };
            let taken = row.columns.iter_mut().take(columns.end).skip(columns.start);
            taken.for_each(|column| *column = Some(rank_of(element)));
            row.format = format;
            row.indexing = union(row.indexing, indexing_at(element, offset));
            row.is_indexing_fixed |= rank_of(element) != Rank::Arbitrary;
        }
    }

    /// Moves `element`, which is no distance, to the first place that fits, if one does.
    pub fn place(&mut self, element: &mut SignatureElement) -> bool {
        // An array of tessellation factors goes in the last column.
        let first_column = if is_factor(element) && element.rows > 1 { 3 } else { 0 };
        let places = (0..SignatureElement::MAX_ROWS)
            .flat_map(|row| (first_column..4).map(move |column| (row, column)));
        let mut places = places.filter(|&(row, column)| self.fits(element, row, column));
        let Some((row, column)) = places.next() else { return false };
        (element.start_row, element.start_column) = (Some(row), Some(column));
        self.occupy(element);
        true
    }

    fn fits(&self, element: &SignatureElement, first_row: u32, column: u8) -> bool {
        let (start, rank) = (usize::from(column), Some(rank_of(element)));
        let end = start + usize::from(element.columns);
        let fits_in = |offset: u32, row: &Row| {
            let indexing = indexing_at(element, offset);
            let merged = union(row.indexing, indexing);
            row.format.is_none_or(|format| format == self.format_of(element))
                && (!row.is_indexing_fixed || merged == row.indexing)
                && (rank == Some(Rank::Arbitrary) || merged == indexing)
                && row.columns[start..end].iter().all(Option::is_none)
                && row.columns[..start].iter().all(|&left| left <= rank)
                && row.columns[end..].iter().all(|&right| right.is_none() || right >= rank)
        };
        end <= 4
            && (0..element.rows).all(|offset| {
                self.rows.get((first_row + offset) as usize).is_some_and(|row| fits_in(offset, row))
            })
    }

    fn format_of(&self, element: &SignatureElement) -> (Interpolation, u32) {
        let bytes =
            if self.has_minimum_precision { 4 } else { element.component_type.size_in_bytes() };
        (element.interpolation, bytes)
    }
}

fn rank_of(element: &SignatureElement) -> Rank {
    match element.semantic {
        SemanticKind::Arbitrary | SemanticKind::InstanceId => Rank::Arbitrary,
        SemanticKind::PrimitiveId | SemanticKind::IsFrontFace => Rank::Generated,
        _ => Rank::System,
    }
}

fn is_factor(element: &SignatureElement) -> bool {
    matches!(element.semantic, SemanticKind::TessFactor | SemanticKind::InsideTessFactor)
}

fn indexing_at(element: &SignatureElement, offset: u32) -> Indexing {
    [offset > 0, offset + 1 < element.rows]
}

fn union(left: Indexing, right: Indexing) -> Indexing {
    [left[0] | right[0], left[1] | right[1]]
}
