//! Finds the bytes that assignments mean in one shader.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::assignment::{Assignment, Target};
use super::literal::Literal;
use super::reads;
use crate::dxil::resources::{Binding, Resource, ResourceClass, Scalar};
use crate::dxil::{ComponentType, Shader};
use crate::pass::did_you_mean;
use crate::{Error, Result};

/// A constant buffer's id, and an index into it if it is an array of buffers.
pub type BufferId = (u32, u32);

/// The bytes that are fixed in each buffer, by offset.
pub type Constants = BTreeMap<BufferId, BTreeMap<u32, Byte>>;

#[derive(Clone, Copy)]
pub struct Byte {
    pub value: u8,
    /// Whether a load with a variable index may reach it.
    pub is_indexed: bool,
}

/// Where one value goes.
struct Slot {
    offset: u32,
    ty: ComponentType,
    is_indexed: bool,
}

struct Resolver<'a, 'ctx> {
    shader: &'a Shader<'ctx>,
    buffers: Vec<Resource<'ctx>>,
    layouts: FxHashMap<u32, Vec<Scalar>>,
}

/// A shader that has only some of the targets draws a warning, so one list can serve a batch.
pub fn constants(shader: &mut Shader<'_>, assignments: &[Assignment]) -> Result<Constants> {
    let (mut buffers, variables) = shader.resources_and_variables(|it| it.is_constant_buffer())?;
    buffers.retain(|it| it.is_constant_buffer());
    let resolver = Resolver { shader, buffers, layouts: Scalar::by_buffer(&variables)? };
    let (mut constants, mut absent) = (Constants::new(), Vec::new());
    for assignment in assignments {
        let found = match &assignment.target {
            Target::Name(name) => resolver.by_name(name, assignment),
            &Target::Place { register, offset } => resolver.by_place(register, offset, assignment),
        };
        match found {
            Ok((buffer, slots)) => fill(constants.entry(buffer).or_default(), &slots, assignment)?,
            Err(Error::NotApplicable(cause)) => absent.push(cause),
            Err(other) => return Err(other),
        }
    }
    if constants.is_empty() {
        return Err(Error::NotApplicable(format!("specialize: {}", absent.join("; "))));
    }
    absent.into_iter().for_each(|cause| shader.warn(format!("specialize: {cause}")));
    Ok(constants)
}

fn fill(bytes: &mut BTreeMap<u32, Byte>, slots: &[Slot], assignment: &Assignment) -> Result<()> {
    let wrong = |cause: String| Error::Refused(format!("`{}` {cause}", assignment.text));
    if slots.len() != assignment.values.len() {
        return Err(wrong(format!(
            "takes {} values, not {}",
            slots.len(),
            assignment.values.len()
        )));
    }
    for (&Slot { offset, ty, is_indexed }, literal) in slots.iter().zip(&assignment.values) {
        let bits = literal
            .bits(ty)
            .ok_or_else(|| wrong(format!("is {ty}, which cannot hold that value")))?;
        for (offset, value) in
            (offset..=u32::MAX).zip(bits.to_le_bytes()).take(ty.size_in_bytes() as usize)
        {
            if bytes
                .insert(offset, Byte { value, is_indexed })
                .is_some_and(|old| old.value != value)
            {
                return Err(wrong("is given two different values".into()));
            }
        }
    }
    Ok(())
}

impl Resolver<'_, '_> {
    fn by_place(
        &self,
        register: Binding,
        mut offset: u32,
        assignment: &Assignment,
    ) -> Result<(BufferId, Vec<Slot>)> {
        let holder = self
            .buffers
            .iter()
            .find_map(|it| Some((it, it.binding.filter(|it| it.overlaps(register))?)));
        let Some((buffer, binding)) = holder else {
            let place = register.to_hlsl(ResourceClass::CBuffer);
            return Err(Error::NotApplicable(format!("no constant buffer is at {place}")));
        };
        let (layout, size) = (self.layouts.get(&buffer.id), buffer.ty.cbuffer_size);
        let mut slots = Vec::new();
        for &literal in &assignment.values {
            let scalar = layout.into_iter().flatten().find(|scalar| scalar.offset == offset);
            let known = match scalar {
                Some(scalar) => Some(scalar.ty),
                None => reads::type_at(self.shader, buffer.id, offset)?,
            };
            // A float can go where the shader reads an integer, which it may cast.
            let suits = |ty: &ComponentType| !matches!(literal, Literal::Float(_)) || ty.is_float();
            let ty = known.filter(suits).unwrap_or(literal.own_type());
            let wrong =
                |cause: String| Err(Error::Refused(format!("`{}` {cause}", assignment.text)));
            if offset.saturating_add(ty.size_in_bytes()) > size {
                return wrong(format!("lies outside the {size} bytes of {buffer}"));
            }
            if !offset.is_multiple_of(ty.size_in_bytes()) {
                return wrong(format!(
                    "is not a multiple of {} bytes into {buffer}",
                    ty.size_in_bytes()
                ));
            }
            slots.push(Slot {
                offset,
                ty,
                is_indexed: scalar.is_none_or(|scalar| scalar.is_indexed),
            });
            offset += ty.size_in_bytes();
        }
        Ok(((buffer.id, register.lower_bound - binding.lower_bound), slots))
    }

    fn by_name(&self, name: &str, assignment: &Assignment) -> Result<(BufferId, Vec<Slot>)> {
        let comparisons: [fn(&str, &str) -> bool; 2] = [str::eq, str::eq_ignore_ascii_case];
        for is_same in comparisons {
            let mut found =
                self.buffers.iter().filter_map(|it| Some((it, self.in_buffer(it, name, is_same)?)));
            match (found.next(), found.next()) {
                (Some((_, only)), None) => return Ok(only),
                (Some((first, _)), Some((second, _))) => {
                    let text = &assignment.text;
                    return Err(Error::Refused(format!(
                        "`{text}` is in both {first} and {second}"
                    )));
                }
                (None, _) => {}
            }
        }
        Err(self.unknown(name))
    }

    fn in_buffer(
        &self,
        buffer: &Resource<'_>,
        name: &str,
        is_same: fn(&str, &str) -> bool,
    ) -> Option<(BufferId, Vec<Slot>)> {
        let scalars = self.layouts.get(&buffer.id)?;
        let qualified =
            name.split_at_checked(buffer.name.len()).filter(|(own, _)| is_same(own, &buffer.name));
        let (element, paths) = match qualified.map(|(_, rest)| rest) {
            // The one variable of a `ConstantBuffer` has the buffer's name, but not its index.
            Some(rest) if buffer.binding?.size != 1 => {
                let (index, rest) = rest.strip_prefix('[')?.split_once(']')?;
                let index = index
                    .parse()
                    .ok()
                    .filter(|&it| buffer.binding.is_some_and(|binding| it < binding.size))?;
                (index, vec![format!("{}{rest}", buffer.name)])
            }
            rest => {
                let unqualified = rest.and_then(|rest| rest.strip_prefix('.'));
                (0, [name].into_iter().chain(unqualified).map(String::from).collect())
            }
        };
        let slots_under = |path: String| {
            let is_under = |scalar: &&Scalar| {
                let forms = [&scalar.path, &scalar.inherited_path].into_iter();
                forms.filter_map(|form| form.split_at_checked(path.len())).any(|(start, rest)| {
                    is_same(start, &path) && (rest.is_empty() || rest.starts_with(['.', '[']))
                })
            };
            let slot =
                |it: &Scalar| Slot { offset: it.offset, ty: it.ty, is_indexed: it.is_indexed };
            Some(Vec::from_iter(scalars.iter().filter(is_under).map(slot)))
                .filter(|it| !it.is_empty())
        };
        let swizzled = Vec::from_iter(paths.iter().filter_map(|path| component_as_index(path)));
        Some(((buffer.id, element), paths.into_iter().chain(swizzled).find_map(slots_under)?))
    }

    fn unknown(&self, name: &str) -> Error {
        if self.layouts.is_empty() && !self.buffers.is_empty() {
            return Error::Refused(format!(
                "cannot find `{name}`, since the shader has no reflection; give a place like `b0:0+16`"
            ));
        }
        let mut names = Vec::new();
        for buffer in &self.buffers {
            for scalar in self.layouts.get(&buffer.id).into_iter().flatten() {
                let variable = scalar.path.split('[').next().unwrap_or_default();
                names.extend([variable.to_owned(), format!("{}.{variable}", buffer.name)]);
            }
        }
        let hint = did_you_mean(name, names.iter().map(String::as_str));
        Error::NotApplicable(format!("no constant buffer has a variable `{name}`{hint}"))
    }
}

/// `tint[1]` for `tint.y` or `tint.g`.
fn component_as_index(path: &str) -> Option<String> {
    let (vector, component) = path.rsplit_once('.').filter(|(_, it)| it.len() == 1)?;
    Some(format!("{vector}[{}]", "xyzwrgba".find(&component.to_ascii_lowercase())? % 4))
}
