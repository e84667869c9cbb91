//! The registers that each rule names in one shader.

use super::rules::{Pair, Place, Rules, Source};
use crate::container::root_signature::Visibility;
use crate::dxil::resources::{Binding, Resource, ResourceClass};
use crate::{Error, Result};

/// The registers that a pair names one by one, unlike a whole space.
#[derive(Clone, PartialEq)]
pub struct Single {
    pub pair: usize,
    pub class: ResourceClass,
    pub from: Binding,
    pub to: Binding,
    /// The resource's own name, if the pair went by it.
    pub name: Option<String>,
    /// The stages in whose root parameters they move.
    pub stages: Visibility,
}

impl Single {
    /// `stage` is the shader's. A name means nothing to other stages; a register does.
    pub fn all(rules: &Rules, resources: &[Resource<'_>], stage: Visibility) -> Result<Vec<Self>> {
        let mut singles = Vec::new();
        for (pair, Pair { from: source, to }) in rules.pairs.iter().enumerate() {
            let (class, from, name) = match source {
                Source::Place(Place::Space(_)) | Source::Range(..) => continue,
                &Source::Place(Place::Register(class, first)) => {
                    (class, extent(class, first, resources)?, None)
                }
                Source::Name(name) => match named(name, resources)? {
                    Some(&Resource { ty, binding: Some(binding), ref name, .. }) => {
                        (ty.class, binding, Some(name.clone()))
                    }
                    _ => continue,
                },
            };
            let to = moved_to(class, from, *to)
                .map_err(|cause| Error::Refused(format!("cannot move {source}: {cause}")))?;
            let stages = if name.is_some() { stage } else { Visibility::All };
            singles.push(Self { pair, class, from, to, name, stages });
        }
        Ok(singles)
    }

    pub fn names(&self, resource: &Resource<'_>, binding: Binding) -> bool {
        let is_here = (self.class, self.from.space, self.from.lower_bound)
            == (resource.ty.class, binding.space, binding.lower_bound);
        is_here && self.name.as_ref().is_none_or(|name| *name == resource.name)
    }

    /// Where registers go that start among these.
    pub fn destination_of(&self, registers: Binding) -> Binding {
        let offset = registers.lower_bound.saturating_sub(self.from.lower_bound);
        Binding {
            lower_bound: self.to.lower_bound.saturating_add(offset),
            size: registers.size,
            ..self.to
        }
    }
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
