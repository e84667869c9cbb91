//! Finds the variable that a name means in one buffer.

use std::collections::BTreeMap;

use super::slot::Slot;
use crate::dxil::resources::{Binding, Resource, Scalar};

pub type Comparison = fn(&str, &str) -> bool;

/// The index that stands for every element.
const EVERY: &str = "[*]";

/// The largest descriptor heap that Direct3D promises. It bounds the work on a damaged size.
const MAX_BUFFERS: u32 = 1_000_000;

/// A buffer, and the numbers that reflection gives it.
#[derive(Clone, Copy)]
pub struct Scope<'a, 'ctx> {
    pub buffer: &'a Resource<'ctx>,
    pub scalars: &'a [Scalar],
}

impl Scope<'_, '_> {
    /// The index into an array of buffers, and the slots of the variable; with `[*]`, of each one.
    /// Of a structure with bit fields these are its fields, or else its words if there are `count`.
    pub fn find(
        self,
        name: &str,
        count: usize,
        is_same: Comparison,
    ) -> Option<Vec<(u32, Vec<Slot>)>> {
        let (own, size) = (&self.buffer.name, self.buffer.binding?.size);
        let qualified = name.split_at_checked(own.len()).filter(|(start, _)| is_same(start, own));
        let rest = qualified.map(|(_, rest)| rest);
        // The one variable of a `ConstantBuffer` has the buffer's name, but not its index.
        let (elements, paths) = if size == 1 {
            let unqualified = rest.and_then(|rest| rest.strip_prefix('.'));
            let member = self.is_one_structure().then(|| format!("{own}.{name}"));
            let paths = [name].into_iter().chain(unqualified).map(String::from).chain(member);
            (0..1, Vec::from_iter(paths))
        } else {
            let (index, rest) = rest?.strip_prefix('[')?.split_once(']')?;
            let elements = match index {
                "*" if size != Binding::UNBOUNDED => 0..size.min(MAX_BUFFERS),
                _ => index.parse().ok().filter(|&it| it < size).map(|it| it..it + 1)?,
            };
            (elements, vec![format!("{own}{rest}")])
        };
        let swizzled = Vec::from_iter(paths.iter().filter_map(|path| component_as_index(path)));
        let mut found = paths.iter().chain(&swizzled).map(|it| self.slots(it, count, is_same));
        let variables = found.find(|variables| !variables.is_empty())?;
        let in_buffer = |element| variables.iter().map(move |slots| (element, slots.clone()));
        Some(elements.flat_map(in_buffer).collect())
    }

    /// Every way to name each variable, less indices into it, for suggestions.
    pub fn names(self) -> impl Iterator<Item = String> {
        let own = &self.buffer.name;
        let is_array = self.buffer.binding.is_some_and(|it| it.size != 1);
        let is_one_structure = self.is_one_structure();
        let paths = self.scalars.iter().flat_map(|scalar| {
            let path = &scalar.inherited_path;
            let fields = scalar.bit_fields.iter().map(move |it| format!("{path}.{}", it.name));
            let without_last_index = path.strip_suffix(']').and_then(|it| it.rsplit_once('['));
            let starts = [path.split('[').next(), without_last_index.map(|it| it.0), Some(path)];
            fields.chain(starts.into_iter().flatten().map(String::from))
        });
        paths.flat_map(move |path| match path.strip_prefix(&format!("{own}.")) {
            Some(member) if is_array => vec![format!("{own}[0].{member}")],
            Some(member) if is_one_structure => vec![member.into(), path],
            _ => vec![format!("{own}.{path}"), path],
        })
    }

    /// Whether it is a `ConstantBuffer<T>`.
    fn is_one_structure(self) -> bool {
        self.scalars.iter().all(|scalar| {
            let rest = scalar.path.strip_prefix(&self.buffer.name);
            rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        })
    }

    /// The slots of each variable that `path` means.
    fn slots(self, path: &str, count: usize, is_same: Comparison) -> Vec<Vec<Slot>> {
        let pieces = Vec::from_iter(path.split(EVERY));
        let mut variables = BTreeMap::<_, (Vec<Slot>, Vec<Slot>)>::new();
        for scalar in self.scalars {
            let forms = [&scalar.path, &scalar.inherited_path];
            if let Some(indices) = forms.iter().find_map(|it| indices_under(it, &pieces, is_same)) {
                let (words, parts) = variables.entry(indices).or_default();
                words.push(Slot::of(scalar));
                parts.extend(scalar.bit_fields.is_empty().then(|| Slot::of(scalar)));
            }
            for field in &scalar.bit_fields {
                let forms = forms.map(|form| format!("{form}.{}", field.name));
                if let Some(indices) =
                    forms.iter().find_map(|it| indices_under(it, &pieces, is_same))
                {
                    variables.entry(indices).or_default().1.push(Slot::of_field(scalar, field));
                }
            }
        }
        let choose = |(words, parts): (Vec<Slot>, Vec<Slot>)| {
            if parts.len() != count && words.len() == count { words } else { parts }
        };
        variables.into_values().map(choose).collect()
    }
}

/// If `form` is, or lies inside, what `pieces` name with an index between each two: those indices.
fn indices_under(mut form: &str, pieces: &[&str], is_same: Comparison) -> Option<Vec<u32>> {
    let mut indices = Vec::new();
    for (position, piece) in pieces.iter().enumerate() {
        if position > 0 {
            let (index, rest) = form.strip_prefix('[')?.split_once(']')?;
            indices.push(index.parse().ok()?);
            form = rest;
        }
        form = form.split_at_checked(piece.len()).filter(|(start, _)| is_same(start, piece))?.1;
    }
    (form.is_empty() || form.starts_with(['.', '['])).then_some(indices)
}

/// `tint[1]` for `tint.y` or `tint.g`.
fn component_as_index(path: &str) -> Option<String> {
    let (vector, component) = path.rsplit_once('.').filter(|(_, it)| it.len() == 1)?;
    Some(format!("{vector}[{}]", "xyzwrgba".find(&component.to_ascii_lowercase())? % 4))
}
