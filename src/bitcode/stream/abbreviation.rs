//! Which records an abbreviation can hold.

use super::{CHAR6, FIRST_ABBREVIATION, Field};

const MAX_FIELDS: usize = 7;

/// An abbreviation with its ID, for a caller that chooses how each record is written.
#[derive(Clone, Copy)]
pub struct Abbreviation {
    pub(super) id: u64,
    fields: [Field; MAX_FIELDS],
    length: usize,
}

impl Abbreviation {
    /// The one that its block defines after `earlier` others, those of `BLOCKINFO` included.
    pub fn new<const N: usize>(earlier: u64, fields: [Field; N]) -> Self {
        const { assert!(N <= MAX_FIELDS) };
        let fields = std::array::from_fn(|index| *fields.get(index).unwrap_or(&Field::Blob));
        Self { id: FIRST_ABBREVIATION + earlier, fields, length: N }
    }

    pub(super) fn fields(&self) -> &[Field] {
        &self.fields[..self.length]
    }
}

/// The fields before a trailing array, and that array's element.
pub fn split_array(fields: &[Field]) -> (&[Field], Option<Field>) {
    match fields {
        [scalars @ .., Field::Array, element] => (scalars, Some(*element)),
        scalars => (scalars, None),
    }
}

#[inline(always)]
pub fn holds_record(fields: &[Field], code: u32, operands: &[u64]) -> bool {
    let [own, fields @ ..] = fields else { return false };
    holds(*own, code.into()) && holds_operands(fields, operands)
}

fn holds_operands(fields: &[Field], operands: &[u64]) -> bool {
    let (scalars, element) = split_array(fields);
    let Some((leading, elements)) = operands.split_at_checked(scalars.len()) else { return false };
    scalars.iter().zip(leading).all(|(&field, &value)| holds(field, value))
        && match element {
            Some(Field::Vbr(_)) => true,
            Some(field) => elements.iter().all(|&value| holds(field, value)),
            None => elements.is_empty(),
        }
}

#[inline]
fn holds(field: Field, value: u64) -> bool {
    match field {
        Field::Literal(literal) => value == literal,
        Field::Fixed(width) => value >> width == 0,
        Field::Vbr(_) => true,
        Field::Char6 => char6(value).is_some(),
        Field::Array | Field::Blob => false,
    }
}

pub fn char6(value: u64) -> Option<u8> {
    const INDICES: [Option<u8>; 128] = {
        let mut indices = [None; 128];
        let mut index = 0;
        while index < CHAR6.len() {
            indices[CHAR6[index] as usize] = Some(index as u8);
            index += 1;
        }
        indices
    };
    *INDICES.get(usize::try_from(value).ok()?)?
}
