//! Finds the indices that lead to the member at a byte offset.

use inkwell::values::IntValue;

use super::Term;
use crate::dxil::Builder;
use crate::llvm::{Sizes, Type, Value};
use crate::{Error, Result};

/// `(constant + terms) >> shift`.
#[derive(Default)]
pub struct Index<'ctx> {
    constant: i64,
    terms: Vec<(Value<'ctx>, i64)>,
    shift: u32,
}

impl<'ctx> Index<'ctx> {
    /// `(offset + terms) / stride`. Unless the stride divides each term, it is a power of two.
    pub fn dividing(offset: i64, terms: &[Term<'ctx>], stride: i64) -> Self {
        let is_whole = terms.iter().all(|term| term.scale % stride == 0);
        let (divisor, shift) = if is_whole { (stride, 0) } else { (1, stride.ilog2()) };
        let terms = terms.iter().map(|term| (term.value, term.scale / divisor)).collect();
        Self { constant: offset.div_euclid(divisor), terms, shift }
    }

    pub fn build(&self, builder: &Builder<'ctx>) -> Result<IntValue<'ctx>> {
        let (word, number) = (builder.context().i32_type(), |it: i64| builder.u32(it as u32));
        let mut addends = Vec::new();
        for &(value, scale) in &self.terms {
            let index =
                value.as_int().ok_or_else(|| Error::Malformed(format!("`{value}` is no index")))?;
            let index = builder.build_int_cast_sign_flag(index, word, true, "")?;
            addends.push(match scale {
                1 => index,
                _ => builder.build_int_mul(index, number(scale), "")?,
            });
        }
        addends.extend((self.constant != 0).then(|| number(self.constant)));
        let mut sum = addends.first().copied().unwrap_or(number(0));
        for &addend in addends.iter().skip(1) {
            sum = builder.build_int_add(sum, addend, "")?;
        }
        if self.shift > 0 {
            sum = builder.build_right_shift(sum, builder.u32(self.shift), true, "")?;
        }
        Ok(sum)
    }
}

/// The outermost wanted member of a `ty` that starts at `offset + terms`, and the way to it.
pub fn find<'ctx>(
    sizes: Sizes<'ctx>,
    ty: Type<'ctx>,
    offset: i64,
    terms: &[Term<'ctx>],
    is_wanted: &dyn Fn(Type<'ctx>) -> bool,
) -> Option<(Vec<Index<'ctx>>, Type<'ctx>)> {
    if offset == 0 && terms.is_empty() && is_wanted(ty) {
        return Some((Vec::new(), ty));
    }
    let descend = |index, member, offset, terms: &[Term<'ctx>]| {
        let (mut path, found) = find(sizes, member, offset, terms, is_wanted)?;
        path.insert(0, index);
        Some((path, found))
    };

    if let Some((element, stride @ 1..)) = sizes.elements(ty) {
        let (own, inner): (Vec<_>, Vec<_>) = terms.iter().partition(|it| it.scale % stride == 0);
        if !inner.is_empty() && element.number_width().is_some() && stride.count_ones() == 1 {
            return descend(Index::dividing(offset, terms, stride), element, 0, &[]);
        }
        let within = |term: Term<'ctx>| Term { start: term.start.rem_euclid(stride), ..term };
        let inner = Vec::from_iter(inner.into_iter().map(within));
        let index = Index::dividing(offset, &own, stride);
        return descend(index, element, offset.rem_euclid(stride), &inner);
    }

    // In `a[i - 1]` the offset lies before the array, so with terms any field may be the one.
    let start = terms.first().map_or(offset, |term| term.start);
    let distance = |(field, at): (Type<'ctx>, i64), place: i64| {
        let last = at.saturating_add(sizes.stride(field) - 1);
        at.saturating_sub(place).max(place.saturating_sub(last)).max(0)
    };
    let mut fields = Vec::from_iter((0..).zip(sizes.fields(ty)));
    fields.retain(|&(_, field)| !terms.is_empty() || distance(field, offset) == 0);
    // A start of zero says nothing: the field's own offset may have been added last.
    let doubt = |field| (start != 0 && distance(field, start) > 0, distance(field, offset));
    fields.sort_by_key(|&(_, field)| doubt(field));
    fields.into_iter().find_map(|(constant, (field, at))| {
        let within = |term: &Term<'ctx>| Term { start: term.start.wrapping_sub(at), ..*term };
        let terms = Vec::from_iter(terms.iter().map(within));
        descend(Index { constant, ..Index::default() }, field, offset.wrapping_sub(at), &terms)
    })
}
