//! Finds the bits that assignments mean in one shader.

use rustc_hash::FxHashMap;

use super::PASS;
use super::assignment::{Assignment, Target};
use super::constants::{BufferId, Bytes, Constants};
use super::literal::Literal;
use super::names::{Comparison, Scope};
use super::reads::{Read, is_used_as_float, reads};
use super::slot::Slot;
use crate::analysis::ResourceMap;
use crate::container::RootSignature;
use crate::container::root_signature::Visibility;
use crate::dxil::resources::{Binding, Resource, ResourceClass, Scalar};
use crate::dxil::{ComponentType, Lookup, Shader, binds_once};
use crate::pass::{did_you_mean, nearest};
use crate::{Diagnostic, Error, Result};

struct Resolver<'a, 'ctx> {
    map: &'a ResourceMap<'ctx>,
    buffers: &'a [Resource<'ctx>],
    layouts: FxHashMap<u32, Vec<Scalar>>,
    shader: &'a Shader<'ctx>,
    warnings: Vec<String>,
}

/// Where one stage of a pipeline state found the target of an assignment.
pub struct Found {
    assignment: usize,
    stage: Visibility,
    register: Binding,
    slots: Vec<Slot>,
}

/// The buffer and the slots of each variable that a target means.
type Variables = Vec<(BufferId, Vec<Slot>)>;

/// What the stages of a pipeline state know together.
#[derive(Default)]
pub struct Neighbours {
    pub found: Vec<Found>,
    pub root_signature: Option<RootSignature>,
}

/// The targets that a shader has by their names.
pub fn named_targets(shader: &mut Shader<'_>, assignments: &[Assignment]) -> Result<Vec<Found>> {
    let stage = shader.model()?.stage.visibility();
    with_resolver(shader, |resolver| {
        let mut found = Vec::new();
        for (index, assignment) in assignments.iter().enumerate() {
            let Target::Name(name) = &assignment.target else { continue };
            let locate = |((id, element), slots)| {
                let first = resolver.buffers.iter().find(|buffer| buffer.id == id)?.binding?;
                let register =
                    Binding::single(first.lower_bound.checked_add(element)?, first.space);
                Some(Found { assignment: index, stage, register, slots })
            };
            found.extend(
                resolver.by_name(name, assignment).into_iter().flatten().filter_map(locate),
            );
        }
        Ok(found)
    })
}

/// A shader may have only some of the targets, so that one list can serve a batch.
/// `lookups` are told which.
pub fn constants(
    shader: &mut Shader<'_>,
    assignments: &[Assignment],
    neighbours: &Neighbours,
    lookups: &mut Vec<Lookup>,
) -> Result<Constants> {
    let stage = shader.model()?.stage.visibility();
    let (constants, warnings) = with_resolver(shader, |mut resolver| {
        let mut constants = Constants::default();
        for (index, assignment) in assignments.iter().enumerate() {
            let (name, found) = match &assignment.target {
                Target::Name(name) => (name.as_str(), resolver.by_name(name, assignment)),
                &Target::Place { register, offset } => {
                    (assignment.text.as_str(), resolver.by_place(register, offset, assignment))
                }
                Target::Placeholder(_) => continue,
            };
            let is_unknown =
                matches!(found, Err(Error::NotApplicable(_))) || resolver.lacks_reflection();
            let shared = || resolver.by_neighbour(index, stage, neighbours).filter(|_| is_unknown);
            match found.or_else(|error| shared().ok_or(error)) {
                Ok(variables) => {
                    for (buffer, slots) in variables {
                        let bytes = constants.buffers.entry(buffer).or_default();
                        resolver.fill(bytes, &slots, assignment)?;
                    }
                    lookups.push(Lookup::found(PASS, name));
                }
                Err(Error::NotApplicable(cause)) => {
                    let near = nearest(name, resolver.scopes().flat_map(Scope::names));
                    lookups.push(Lookup::missed(PASS, name, format!("{PASS}: {cause}"), near));
                }
                // The name is another stage's, whose buffer this one does not share.
                Err(_)
                    if is_unknown && neighbours.found.iter().any(|it| it.assignment == index) => {}
                Err(other) => return Err(other),
            }
        }
        Ok((Constants { layouts: resolver.layouts, ..constants }, resolver.warnings))
    })?;
    for warning in warnings {
        shader.diagnose(Diagnostic::warning("other-sign", format!("{PASS}: {warning}")));
    }
    Ok(constants)
}

fn with_resolver<'ctx, T>(
    shader: &mut Shader<'ctx>,
    work: impl FnOnce(Resolver<'_, 'ctx>) -> Result<T>,
) -> Result<T> {
    let (buffers, variables) = shader.constant_buffers()?;
    let (map, layouts) = (shader.resource_map()?, Scalar::by_buffer(&variables)?);
    work(Resolver { map: &map, buffers: &buffers, layouts, shader, warnings: Vec::new() })
}

impl<'a, 'ctx> Resolver<'a, 'ctx> {
    fn fill(&mut self, bytes: &mut Bytes, slots: &[Slot], assignment: &Assignment) -> Result<()> {
        let (expected, given) = (slots.len(), assignment.values.len());
        if expected != given {
            return Err(assignment.refusal(format!("takes {expected} values, not {given}")));
        }
        for (slot, &literal) in slots.iter().zip(&assignment.values) {
            let misfit = || assignment.refusal(format!("is {slot}, which cannot hold that value"));
            let mut word = slot.encode(literal).ok_or_else(misfit)?;
            if let Some(mask) = assignment.mask {
                let lacks =
                    || assignment.refusal(format!("is {slot}, which lacks bits of that mask"));
                word = slot.masked(word, mask).ok_or_else(lacks)?;
            }
            if !bytes.fix(slot.offset, word) {
                return Err(assignment.refusal("is given two different values"));
            }
            if let Some(seen) = slot.reinterpreted(literal) {
                let text = &assignment.text;
                self.warnings.push(format!("`{text}` is {slot}, so the shader sees {seen}"));
            }
        }
        Ok(())
    }

    fn scopes(&self) -> impl Iterator<Item = Scope<'_, 'ctx>> {
        let layouts = &self.layouts;
        self.buffers
            .iter()
            .filter_map(|buffer| Some(Scope { buffer, scalars: layouts.get(&buffer.id)? }))
    }

    fn lacks_reflection(&self) -> bool {
        self.layouts.is_empty() && !self.buffers.is_empty()
    }

    fn buffer_at(&self, register: Binding) -> Option<(&'a Resource<'ctx>, BufferId)> {
        self.buffers.iter().find_map(|buffer| {
            let binding = buffer.binding.filter(|it| it.overlaps(register))?;
            Some((buffer, (buffer.id, register.lower_bound - binding.lower_bound)))
        })
    }

    /// The target where another stage found it, if this one reads the same buffer.
    fn by_neighbour(
        &self,
        assignment: usize,
        stage: Visibility,
        neighbours: &Neighbours,
    ) -> Option<Variables> {
        let is_shared = |found: &&Found| match &neighbours.root_signature {
            Some(signature) => {
                binds_once(signature, ResourceClass::CBuffer, found.register, [stage, found.stage])
            }
            None => self.lacks_reflection(),
        };
        let found = neighbours.found.iter().filter(|it| it.assignment == assignment);
        let mut found = found.filter(is_shared).peekable();
        let first = found.peek()?.stage;
        let own = |it: &Found| Some((self.buffer_at(it.register)?.1, it.slots.clone()));
        let variables = Vec::from_iter(found.filter(|it| it.stage == first).filter_map(own));
        (!variables.is_empty()).then_some(variables)
    }

    fn by_place(
        &self,
        register: Binding,
        mut offset: u32,
        assignment: &Assignment,
    ) -> Result<Variables> {
        let Some((buffer, id)) = self.buffer_at(register) else {
            let place = register.to_hlsl(ResourceClass::CBuffer);
            return Err(Error::NotApplicable(format!("no constant buffer is at {place}")));
        };
        let mut slots = Vec::new();
        for &literal in &assignment.values {
            let slot = self.slot_at(buffer, offset, literal, assignment)?;
            let (size, limit) = (slot.size, buffer.ty.cbuffer_size);
            if u64::from(offset) + u64::from(size) > limit.into() {
                return Err(
                    assignment.refusal(format!("lies outside the {limit} bytes of {buffer}"))
                );
            }
            if !offset.is_multiple_of(size) {
                let cause = format!("is not a multiple of {size} bytes into {buffer}");
                return Err(assignment.refusal(cause));
            }
            slots.push(slot);
            offset += size;
        }
        Ok(vec![(id, slots)])
    }

    /// The type comes from reflection, else from how the shader reads it, else from the literal.
    fn slot_at(
        &self,
        buffer: &Resource<'ctx>,
        offset: u32,
        literal: Literal,
        assignment: &Assignment,
    ) -> Result<Slot> {
        let is_float = matches!(literal, Literal::Float(_));
        let layout = self.layouts.get(&buffer.id);
        let holds = |it: &&Scalar| offset.wrapping_sub(it.offset) < it.ty.size_in_bytes();
        match layout.into_iter().flatten().find(holds) {
            Some(scalar) if scalar.offset == offset => return Ok(Slot::of(scalar)),
            // The upper half of a 64-bit number is only bits.
            Some(scalar) if offset - scalar.offset == 4 => {
                if is_float || scalar.ty.is_float() && !matches!(literal, Literal::Bits(_)) {
                    return Err(assignment.refusal(format!("lies inside `{}`", scalar.path)));
                }
                return Ok(Slot::unreflected(offset, 4, ComponentType::U32));
            }
            _ => {}
        }
        let reads_it = |read: &Read<'ctx>| {
            let is_own = |it: &Resource<'_>| it.binding.is_some() && it.id == buffer.id;
            let needed = read.index_for(offset);
            needed.is_some()
                && read.index().as_u32().map_or(layout.is_none(), |it| Some(it) == needed)
                && self.map.resources_of(read.handle()).any(is_own)
        };
        // A constant index says more than a variable one, and an integer outweighs a float.
        let rank = |it: &Read<'ctx>| (!it.index().is_constant(), it.is_float());
        let mut readers = Vec::from_iter(reads(self.shader).filter(reads_it));
        readers.sort_by_key(rank);
        let Some(best) = readers.first() else {
            let ty = if is_float { ComponentType::F32 } else { ComponentType::U32 };
            return Ok(Slot::unreflected(offset, 4, ty));
        };
        let mut peers =
            readers.iter().filter(|it| it.index().is_constant() == best.index().is_constant());
        let as_float = peers.find(|it| is_float && is_used_as_float(it.value));
        let read = as_float.unwrap_or(best);
        let ty = read.component_type(read.is_float() || as_float.is_some());
        Ok(Slot::unreflected(offset, read.size, ty))
    }

    fn by_name(&self, name: &str, assignment: &Assignment) -> Result<Variables> {
        let comparisons: [Comparison; 2] = [str::eq, str::eq_ignore_ascii_case];
        for is_same in comparisons {
            let count = assignment.values.len();
            let mut found =
                self.scopes().filter_map(|it| Some((it.buffer, it.find(name, count, is_same)?)));
            match (found.next(), found.next()) {
                (Some((only, variables)), None) => {
                    let with_id = |(element, slots)| ((only.id, element), slots);
                    return Ok(variables.into_iter().map(with_id).collect());
                }
                (Some((first, _)), Some((second, _))) => {
                    return Err(assignment.refusal(format!("is in both {first} and {second}")));
                }
                (None, _) => {}
            }
        }
        if self.lacks_reflection() {
            return Err(Error::Refused(format!(
                "cannot find `{name}`, since the shader has no reflection; give a place like `b0:0+16`"
            )));
        }
        let hint = did_you_mean(name, self.scopes().flat_map(Scope::names));
        Err(Error::NotApplicable(format!("no constant buffer has a variable `{name}`{hint}")))
    }
}
