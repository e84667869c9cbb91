//! Which elements may share a row of a signature.

use std::ops::Range;

use super::semantics::Role;
use crate::analysis::validation::rule::{Checked, require};
use crate::dxil::{Interpolation, SignatureElement};

/// An element that has a place.
pub struct Packed<'a> {
    element: &'a SignatureElement,
    role: Role,
    rows: Range<u32>,
    columns: Range<u32>,
    has_16_bits: bool,
}

impl<'a> Packed<'a> {
    /// Checks that the element has a place if and only if its role needs one, and that it fits.
    pub fn new(
        element: &'a SignatureElement,
        role: Role,
        has_minimum_precision: bool,
    ) -> Checked<Option<Self>> {
        if role == Role::Unpacked {
            require!(
                element.start_row.is_none(),
                SignaturePacking,
                "it takes no row, so its start must be -1"
            );
            return Ok(None);
        }
        require!(
            element.start_row.and(element.start_column).is_some(),
            SignaturePacking,
            "it has no row or no column"
        );
        let column = u32::from(element.start_column.unwrap_or(0));
        let (rows, columns) = (element.row_range(), column..column + u32::from(element.columns));
        require!(
            rows.end <= SignatureElement::MAX_ROWS && columns.end <= 4,
            SignaturePacking,
            "it takes the rows {rows:?} and the columns {columns:?}, of 32 and 4"
        );
        let has_16_bits = !has_minimum_precision && element.component_type.size_in_bytes() == 2;
        Ok(Some(Self { element, role, rows, columns, has_16_bits }))
    }

    /// Checks it against an element that was declared before it.
    pub fn check_beside(&self, earlier: &Self) -> Checked {
        if self.element.stream != earlier.element.stream || !meet(&self.rows, &earlier.rows) {
            return Ok(());
        }
        let other = &earlier.element.name;
        require!(!meet(&self.columns, &earlier.columns), SignaturePacking, "it overlaps {other}");
        require!(
            [Interpolation::Undefined, self.element.interpolation]
                .contains(&earlier.element.interpolation),
            Interpolation,
            "it shares a row with {other}, which is interpolated in another way"
        );
        require!(
            self.has_16_bits == earlier.has_16_bits,
            SignaturePacking,
            "it shares a row with {other}, whose components have another width"
        );
        let (left, right) = if self.columns.start < earlier.columns.start {
            (self, earlier)
        } else {
            (earlier, self)
        };
        require!(
            left.rank() <= right.rank(),
            SignaturePacking,
            "it is on the wrong side of {other}: a row has plain data, then system values, then generated ones"
        );
        require!(
            self.can_be_indexed_with(earlier) && earlier.can_be_indexed_with(self),
            SignaturePacking,
            "it shares a row with {other}, but a system value cannot lie in an array's rows"
        );
        Ok(())
    }

    fn rank(&self) -> u32 {
        match self.role {
            Role::Plain => 0,
            Role::Generated => 2,
            _ => 1,
        }
    }

    fn can_be_indexed_with(&self, other: &Self) -> bool {
        let covers = self.rows.start <= other.rows.start && other.rows.end <= self.rows.end;
        covers || !matches!(self.role, Role::System | Role::Generated | Role::Factor)
    }
}

fn meet(first: &Range<u32>, second: &Range<u32>) -> bool {
    first.start.max(second.start) < first.end.min(second.end)
}
