//! The rules, as they apply to one shader.

use super::rules::{Pair, Place, Rules, Source};
use crate::container::RootSignature;
use crate::dxil::resources::{Binding, Resource, ResourceClass};
use crate::pass::did_you_mean;
use crate::{Error, Result};

pub struct Moves<'a> {
    rules: &'a Rules,
    singles: Vec<Single<'a>>,
    /// For each pair, whether anything was found at its source.
    matched: Vec<bool>,
}

/// The registers that a pair names one by one, unlike a whole space.
#[derive(Clone, Copy)]
struct Single<'a> {
    pair: usize,
    class: ResourceClass,
    from: Binding,
    to: Binding,
    /// The resource's own name, if the pair went by it.
    name: Option<&'a str>,
}

impl<'a> Moves<'a> {
    pub fn new(rules: &'a Rules, resources: &'a [Resource<'_>]) -> Result<Self> {
        let mut singles = Vec::new();
        for (pair, Pair { from: source, to }) in rules.pairs.iter().enumerate() {
            let (class, from, name) = match source {
                Source::Place(Place::Space(_)) => continue,
                &Source::Place(Place::Register(class, first)) => {
                    (class, extent(class, first, resources)?, None)
                }
                Source::Name(name) => match named(name, resources)? {
                    Some(&Resource { ty, binding: Some(binding), ref name, .. }) => {
                        (ty.class, binding, Some(name.as_str()))
                    }
                    _ => continue,
                },
            };
            let to = moved_to(class, from, *to)
                .map_err(|cause| Error::Refused(format!("cannot move {source}: {cause}")))?;
            singles.push(Single { pair, class, from, to, name });
        }
        Ok(Self { rules, singles, matched: vec![false; rules.pairs.len()] })
    }

    pub fn destination_of(&mut self, resource: &Resource<'_>) -> Result<Option<Binding>> {
        let Some(binding) = resource.binding else { return Ok(None) };
        let mut destination = None;
        for single in self.singles.iter().filter(|single| single.names(resource, binding)) {
            self.matched[single.pair] = true;
            let to = Binding { size: binding.size, ..single.to };
            if destination.replace(to).is_some_and(|other| other != to) {
                return Err(Error::Refused(format!("{resource} is given two destinations")));
            }
        }
        match destination {
            None if !binding.is_unbound() => self.with_its_space(binding, resource).map(Some),
            _ => Ok(destination.or(Some(binding))),
        }
    }

    /// Cuts a root signature's range where its registers part ways, and moves each piece.
    ///
    /// A name means nothing to other stages, so it counts only for a range that `is_visible`.
    pub fn pieces_of(
        &mut self,
        class: ResourceClass,
        range: Binding,
        is_visible: bool,
    ) -> Result<Vec<Binding>> {
        let applies = |single: &Single<'_>| {
            single.class == class
                && single.from.overlaps(range)
                && (is_visible || single.name.is_none())
        };
        let singles: Vec<_> = self.singles.iter().copied().filter(applies).collect();
        let edges = singles.iter().flat_map(|single| {
            [Some(single.from.lower_bound), single.from.upper_bound().checked_add(1)]
        });
        let mut starts: Vec<_> = edges
            .flatten()
            .filter(|edge| (range.lower_bound..=range.upper_bound()).contains(edge))
            .chain([range.lower_bound])
            .collect();
        starts.sort_unstable();
        starts.dedup();

        let last_size = |start: u32| {
            if range.size == Binding::UNBOUNDED {
                range.size
            } else {
                range.size - (start - range.lower_bound)
            }
        };
        let piece = |(index, &start): (usize, &u32)| {
            let size = starts.get(index + 1).map_or_else(|| last_size(start), |next| next - start);
            let piece = Binding { lower_bound: start, size, ..range };
            let Some(single) = singles.iter().find(|single| single.from.overlaps(piece)) else {
                return self.with_its_space(
                    piece,
                    &format!("the root signature's {}", piece.to_hlsl(class)),
                );
            };
            self.matched[single.pair] = true;
            Ok(Binding {
                lower_bound: single.to.lower_bound.saturating_add(start - single.from.lower_bound),
                size,
                ..single.to
            })
        };
        starts.iter().enumerate().map(piece).collect()
    }

    /// A warning for each pair that moved nothing. In a batch that is common, so it is no error.
    pub fn unmatched(&self, resources: &[Resource<'_>]) -> impl Iterator<Item = String> {
        let pairs = self.rules.pairs.iter().zip(&self.matched).filter(|(_, matched)| !**matched);
        pairs.map(|(pair, _)| match &pair.from {
            Source::Name(name) if resources.iter().any(|resource| resource.name.is_empty()) => {
                format!("rebind found no resource named `{name}`: the shader's names are stripped")
            }
            Source::Name(name) => {
                let hint = did_you_mean(name, resources.iter().map(|resource| &resource.name));
                format!("rebind found no resource named `{name}`{hint}")
            }
            place => format!("rebind found nothing at {place}"),
        })
    }

    fn with_its_space(
        &mut self,
        binding: Binding,
        owner: &impl std::fmt::Display,
    ) -> Result<Binding> {
        let source = Source::Place(Place::Space(binding.space));
        for (pair, matched) in self.rules.pairs.iter().zip(&mut self.matched) {
            if let (true, Place::Space(space)) = (pair.from == source, pair.to) {
                *matched = true;
                return Ok(Binding { space, ..binding });
            }
        }
        if is_special(binding.space) {
            return Ok(binding);
        }
        let wanted = i64::from(binding.space) + self.rules.space_offset;
        let space = u32::try_from(wanted).ok().filter(|&space| !is_special(space));
        let space = space.ok_or_else(|| {
            Error::Refused(format!(
                "`space-offset` would move {owner} to space {wanted}, which cannot be used"
            ))
        })?;
        Ok(Binding { space, ..binding })
    }
}

impl Single<'_> {
    fn names(&self, resource: &Resource<'_>, binding: Binding) -> bool {
        let is_here = (self.class, self.from.space, self.from.lower_bound)
            == (resource.ty.class, binding.space, binding.lower_bound);
        is_here && self.name.is_none_or(|name| name == resource.name)
    }
}

/// Drivers and tools look for these spaces by number.
fn is_special(space: u32) -> bool {
    space >= RootSignature::FIRST_RESERVED_SPACE || space == Binding::AMD_INTRINSICS_SPACE
}

/// The registers that go with `first`: its whole array. A register that the shader does not use
/// still moves in the root signature, so that shaders which share one go on sharing it.
fn extent(class: ResourceClass, first: Binding, resources: &[Resource<'_>]) -> Result<Binding> {
    let holders = || {
        resources
            .iter()
            .filter(|resource| resource.ty.class == class)
            .filter_map(|resource| Some((resource, resource.binding?)))
            .filter(|(_, binding)| binding.overlaps(first))
    };
    let whole = holders()
        .map(|(_, binding)| binding)
        .filter(|binding| binding.lower_bound == first.lower_bound)
        .max();
    match (whole, holders().next()) {
        (None, Some((array, _))) => Err(Error::Refused(format!(
            "{} is inside the array {array}, which moves only whole",
            first.to_hlsl(class)
        ))),
        _ => Ok(whole.unwrap_or(first)),
    }
}

/// The resource of that name, or else the only one of that name in another letter case.
fn named<'a, 'ctx>(
    name: &str,
    resources: &'a [Resource<'ctx>],
) -> Result<Option<&'a Resource<'ctx>>> {
    let mut found: Vec<_> =
        resources.iter().filter(|resource| resource.name.eq_ignore_ascii_case(name)).collect();
    if found.iter().any(|resource| resource.name == name) {
        found.retain(|resource| resource.name == name);
    }
    match found[..] {
        [first, second, ..] => {
            Err(Error::Refused(format!("`{name}` could be {first} or {second}")))
        }
        _ => Ok(found.pop()),
    }
}

fn moved_to(class: ResourceClass, from: Binding, place: Place) -> Result<Binding, String> {
    match place {
        Place::Space(space) => Ok(Binding { space, ..from }),
        Place::Register(new_class, _) if new_class != class => {
            Err(format!("it needs a `{}` register", class.letter()))
        }
        Place::Register(_, first)
            if from.size != Binding::UNBOUNDED
                && first.lower_bound.checked_add(from.size).is_none() =>
        {
            Err(format!("its {} registers do not fit after {}", from.size, first.to_hlsl(class)))
        }
        Place::Register(_, first) => Ok(Binding { size: from.size, ..first }),
    }
}
