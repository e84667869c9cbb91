//! Which numbers of its buffer a read can meet.
//!
//! A load names no array. Its index is a constant plus a variable part, and `b[i - 4]` compiles
//! to the same code as `a[i]` if `a` has four registers and comes just before. So a load is tied to
//! one array only if its constant is where that array starts and nothing hints at another.

use std::collections::{BTreeMap, BTreeSet};

use super::index::Form;
use super::reads::Read;
use crate::dxil::resources::Scalar;

/// An array that starts this few elements further on may be meant, as in `b[i - 2]`.
const NEAR: i64 = 2;
/// Bounds the work on a damaged size.
const MAX_BUFFER_BYTES: u32 = 1 << 20;

#[derive(Default)]
pub struct Reach {
    pub offsets: BTreeSet<u32>,
    /// Where an array starts that was left out, though it continues the read's own seamlessly and
    /// nothing shows that the index stops before it.
    pub neighbour: Option<u32>,
}

impl Reach {
    /// `forms` are those of the read's index, and the buffer has `size` bytes.
    pub fn of(read: &Read<'_>, forms: &[Form], layout: Option<&[Scalar]>, size: u32) -> Self {
        // Reflection explains the read only if some array has its type.
        let layout = layout.filter(|it| it.iter().any(|scalar| can_load(read, scalar)));
        let mut reach = Self::default();
        for form in forms {
            let form = form.times(read.scale.into()).plus(&Form::constant(read.start.into()));
            match (form.step, layout) {
                (0, _) => reach.offsets.extend(u32::try_from(form.base)),
                (_, Some(layout)) => reach.add_arrays(read, &form, layout),
                (_, None) => {
                    let all = (0..size.min(MAX_BUFFER_BYTES)).step_by(read.size as usize);
                    let is_met = |it: i64| is_congruent(&form, it) && is_within(&form, it);
                    reach.offsets.extend(all.filter(|&it| is_met(it.into())));
                }
            }
        }
        reach
    }

    fn add_arrays(&mut self, read: &Read<'_>, form: &Form, layout: &[Scalar]) {
        let mut arrays = BTreeMap::<u32, BTreeSet<i64>>::new();
        for scalar in layout.iter().filter(|it| can_load(read, it)) {
            if is_congruent(form, scalar.offset.into()) {
                arrays.entry(scalar.origin).or_default().insert(scalar.offset.into());
            }
        }
        let own = arrays.values().find(|it| it.contains(&form.base)).filter(|_| !form.falls);
        for array in arrays.values() {
            let Some(own) = own.filter(|&own| own != array) else {
                self.add(form, array);
                continue;
            };
            let Some(&next) = array.range(form.base..).next() else { continue };
            let starts_there = own.len() > 1 && own.first() == Some(&form.base);
            let is_hinted = form.hints.iter().any(|it| array.contains(it));
            if !starts_there || is_hinted || next - form.base <= NEAR * form.step {
                self.add(form, array);
            } else if own.last() == Some(&(next - form.step))
                && is_within(form, next)
                && !form.hints.contains(&(next - form.step))
            {
                self.neighbour = Some(next as u32);
            }
        }
    }

    fn add(&mut self, form: &Form, array: &BTreeSet<i64>) {
        self.offsets.extend(array.iter().filter(|&&it| is_within(form, it)).map(|&it| it as u32));
    }
}

fn is_congruent(form: &Form, offset: i64) -> bool {
    (offset - form.base) % form.step == 0
}

fn is_within(form: &Form, offset: i64) -> bool {
    form.span.is_none_or(|span| (form.base..=form.base + span).contains(&offset))
}

fn can_load(read: &Read<'_>, scalar: &Scalar) -> bool {
    scalar.is_indexed
        && scalar.ty.size_in_bytes() == read.size
        && scalar.ty.is_float() == read.is_float()
}
