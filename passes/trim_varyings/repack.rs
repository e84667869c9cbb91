//! Closes the gaps that removed elements leave, alike on both sides of a link.

use std::collections::BTreeSet;
use std::slice;

use super::side::Side;
use crate::analysis::linkage::Row;
use crate::dxil::{Packing, SemanticKind, SignatureElement};

/// Packs `given` anew, and moves `taken` to match. If that cannot be done, both keep their places.
pub fn together(given: &mut Side, taken: &mut Side) {
    if given.has_lost_any
        && let Some(packed) = packed(given, &taken.elements)
    {
        [given.elements, taken.elements] = packed;
    }
}

fn packed(given: &Side, taken: &[SignatureElement]) -> Option<[Vec<SignatureElement>; 2]> {
    let (old, mut outputs, mut inputs) = (&given.elements, given.elements.clone(), taken.to_vec());
    for output in outputs.iter_mut().filter(|output| output.semantic == SemanticKind::Arbitrary) {
        // What shares a row must be interpolated alike, and the reader says how.
        let reader = Row::all(slice::from_ref(output)).find_map(|row| row.counterpart(taken));
        output.interpolation = reader.map_or(output.interpolation, |it| it.element.interpolation);
    }
    let mut packing = Packing::new(given.has_minimum_precision);
    let is_packed =
        |element: &&mut SignatureElement| element.stream == 0 && element.start_row.is_some();
    let (distances, others): (Vec<_>, Vec<_>) =
        outputs.iter_mut().filter(is_packed).partition(|output| output.is_distance());
    others.into_iter().all(|output| packing.place(output)).then_some(())?;
    place_distances(distances, &mut packing)?;

    for input in inputs.iter_mut().filter(|input| input.start_row.is_some()) {
        let sources: Vec<_> =
            Row::all(slice::from_ref(input)).map(|row| row.counterpart(old)).collect();
        let Some(first) = *sources.first()? else {
            packing.place(input).then_some(())?;
            continue;
        };
        let follows = |(offset, source): (u32, Option<Row<'_>>)| {
            source.is_some_and(|it| it.element.id == first.element.id && it.offset == offset)
        };
        (first.offset..).zip(sources).all(follows).then_some(())?;
        let moved = outputs.iter().find(|output| output.id == first.element.id)?;
        let inset = input.start_column?.checked_sub(first.element.start_column?)?;
        let is_alike =
            moved.interpolation == input.interpolation || input.semantic != SemanticKind::Arbitrary;
        is_alike.then_some(())?;
        input.start_row = Some(moved.start_row? + first.offset);
        input.start_column = Some(moved.start_column? + inset);
    }
    Some([outputs, inputs])
}

/// Clip and cull distances may take only two rows, so theirs move whole, to the end.
fn place_distances(distances: Vec<&mut SignatureElement>, packing: &mut Packing) -> Option<()> {
    let rows: BTreeSet<_> = distances.iter().flat_map(|distance| distance.row_range()).collect();
    let first = packing.row_count();
    (first + rows.len() as u32 <= SignatureElement::MAX_ROWS).then_some(())?;
    for distance in distances {
        distance.start_row = Some(first + rows.range(..distance.start_row?).count() as u32);
        packing.occupy(distance);
    }
    Some(())
}
