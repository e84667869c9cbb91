//! The rules, as they apply to one shader.

use std::fmt::Display;

use super::rules::{Place, Rules, Source, holds};
use super::singles::Single;
use crate::container::RootSignature;
use crate::container::root_signature::Visibility;
use crate::dxil::resources::{Binding, Resource, ResourceClass};
use crate::dxil::{Lookup, binds_once, share_a_stage};
use crate::pass::{did_you_mean, nearest};
use crate::{Error, Result};

/// What the stages of a pipeline state, taken together, make of the rules.
pub struct Neighbours {
    /// Those of every stage, the longest first.
    pub singles: Vec<Single>,
    pub root_signature: Option<RootSignature>,
}

pub struct Moves<'a> {
    rules: &'a Rules,
    stage: Visibility,
    singles: Vec<Single>,
    neighbours: Option<&'a Neighbours>,
    /// For each pair, whether anything was found at its source.
    matched: Vec<bool>,
}

impl<'a> Moves<'a> {
    pub fn new(
        rules: &'a Rules,
        resources: &[Resource<'_>],
        stage: Visibility,
        neighbours: Option<&'a Neighbours>,
    ) -> Result<Self> {
        let singles = Single::all(rules, resources, stage)?;
        Ok(Self { rules, stage, singles, neighbours, matched: vec![false; rules.pairs.len()] })
    }

    pub fn destination_of(&mut self, resource: &Resource<'_>) -> Result<Option<Binding>> {
        let Some(binding) = resource.binding else { return Ok(None) };
        let mut destination = None;
        let own = self.singles.iter().filter(|single| single.names(resource, binding));
        let shared = self.neighbours.and_then(|it| it.single_for(resource, binding, self.stage));
        for single in own.chain(shared) {
            self.matched[single.pair] = true;
            let to = single.destination_of(binding);
            if destination.replace(to).is_some_and(|other| other != to) {
                return Err(Error::Refused(format!("{resource} is given two destinations")));
            }
        }
        match destination {
            None if !binding.is_unbound() => {
                self.in_bulk(resource.ty.class, binding, resource).map(Some)
            }
            _ => Ok(destination.or(Some(binding))),
        }
    }

    /// Cuts a root signature's range where its registers part ways, and moves each piece.
    pub fn pieces_of(
        &mut self,
        class: ResourceClass,
        range: Binding,
        seen_by: Visibility,
    ) -> Result<Vec<Binding>> {
        let applies = |single: &&Single| {
            single.class == class
                && single.from.overlaps(range)
                && share_a_stage(single.stages, seen_by)
        };
        let singles = self.neighbours.map_or(&self.singles, |neighbours| &neighbours.singles);
        let mut singles: Vec<_> = singles.iter().filter(applies).cloned().collect();
        // A stage that knows less of an array than another must not cut it in two.
        let longer = singles.clone();
        singles.retain(|short| {
            let holds =
                |long: &Single| long.from.overlaps(short.from) && long.from.size > short.from.size;
            !longer.iter().any(|long| long.pair == short.pair && holds(long))
        });
        let edges = singles.iter().flat_map(|single| {
            [Some(single.from.lower_bound), single.from.upper_bound().checked_add(1)]
        });
        let ranges = self.rules.ranges(class).filter(|(_, it)| it.overlaps(range));
        let bounds =
            ranges.flat_map(|(_, it)| [Some(it.lower_bound), it.upper_bound().checked_add(1)]);
        let is_free = |&edge: &u32| {
            !singles.iter().any(|it| it.from.overlaps(Binding::single(edge, range.space)))
        };
        let mut starts: Vec<_> = edges
            .flatten()
            .chain(bounds.flatten().filter(is_free))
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
                return self.in_bulk(
                    class,
                    piece,
                    &format!("the root signature's {}", piece.to_hlsl(class)),
                );
            };
            self.matched[single.pair] = true;
            Ok(single.destination_of(piece))
        };
        starts.iter().enumerate().map(piece).collect()
    }

    /// Whether each pair moved anything. In a batch it is common that one does not.
    pub fn lookups(&self, resources: &[Resource<'_>]) -> impl Iterator<Item = Lookup> {
        const PASS: &str = "rebind";
        let names = || resources.iter().map(|resource| &resource.name);
        self.rules.pairs.iter().zip(&self.matched).map(move |(pair, &is_matched)| {
            let (name, miss) = match &pair.from {
                Source::Name(name) if names().any(String::is_empty) => (
                    name.clone(),
                    format!("no resource named `{name}`: the shader's names are stripped"),
                ),
                Source::Name(name) => (
                    name.clone(),
                    format!("no resource named `{name}`{}", did_you_mean(name, names())),
                ),
                place => (place.to_string(), format!("nothing at {place}")),
            };
            if is_matched {
                return Lookup::found(PASS, &name);
            }
            Lookup::missed(PASS, &name, format!("{PASS} found {miss}"), nearest(&name, names()))
        })
    }

    /// Where registers go that no pair names one by one: with their range, or else their space.
    fn in_bulk(
        &mut self,
        class: ResourceClass,
        binding: Binding,
        owner: &impl Display,
    ) -> Result<Binding> {
        let ranges = self.rules.ranges(class).filter(|(_, range)| range.overlaps(binding));
        if let Some((index, range)) = ranges.min_by_key(|(_, it)| it.upper_bound() - it.lower_bound)
        {
            let pair = &self.rules.pairs[index];
            if !holds(range, binding) {
                return Err(Error::Refused(format!(
                    "the range {} has only a part of the array {owner}, which moves only whole",
                    pair.from
                )));
            }
            self.matched[index] = true;
            return match pair.to {
                Place::Space(space) => Ok(Binding { space, ..binding }),
                Place::Register(_, first) => {
                    let distance = i64::from(first.lower_bound) - i64::from(range.lower_bound);
                    shifted(Binding { space: first.space, ..binding }, distance, owner)
                }
            };
        }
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
        shifted(Binding { space, ..binding }, self.rules.shifts[class as usize], owner)
    }
}

fn shifted(binding: Binding, distance: i64, owner: &impl Display) -> Result<Binding> {
    let wanted = i64::from(binding.lower_bound) + distance;
    let size = if binding.size == Binding::UNBOUNDED { 1 } else { binding.size };
    match u32::try_from(wanted) {
        Ok(first) if distance == 0 || first.checked_add(size).is_some() => {
            Ok(Binding { lower_bound: first, ..binding })
        }
        _ => Err(Error::Refused(format!(
            "{owner} would move to register {wanted}, where it does not fit"
        ))),
    }
}

impl Neighbours {
    /// The move that another stage's resource makes a resource of `stage` take part in, because
    /// one descriptor serves both.
    fn single_for(
        &self,
        resource: &Resource<'_>,
        binding: Binding,
        stage: Visibility,
    ) -> Option<&Single> {
        let class = resource.ty.class;
        let is_same_descriptor = |single: &Single| match &self.root_signature {
            Some(signature) => binds_once(signature, class, binding, [stage, single.stages]),
            // Then only another name tells that it is another resource.
            None => {
                resource.name.is_empty()
                    || single.name.as_ref().is_none_or(|it| *it == resource.name)
            }
        };
        let mut overlapping =
            self.singles.iter().filter(|it| it.class == class && it.from.overlaps(binding));
        overlapping.find(|single| is_same_descriptor(single))
    }
}

/// Drivers and tools look for these spaces by number.
fn is_special(space: u32) -> bool {
    space >= RootSignature::FIRST_RESERVED_SPACE || space == Binding::AMD_INTRINSICS_SPACE
}
