//! Finds ranges that share a register.

use crate::dxil::resources::{Binding, ResourceClass};

/// The indices of two overlapping ranges for which `matters` holds; the second starts in the first.
pub fn find(
    ranges: impl Iterator<Item = Option<(ResourceClass, Binding)>>,
    matters: impl Fn(usize, usize) -> bool,
) -> Option<(usize, usize)> {
    let mut sorted: Vec<_> =
        ranges.enumerate().filter_map(|(index, range)| Some((range?, index))).collect();
    sorted.sort();
    sorted.iter().enumerate().find_map(|(position, &((class, binding), first))| {
        let inside = sorted[position + 1..].iter().take_while(|((other_class, other), _)| {
            *other_class == class && binding.overlaps(*other)
        });
        inside.map(|&(_, second)| (first, second)).find(|&(first, second)| matters(first, second))
    })
}
