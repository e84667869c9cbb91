//! Names and variables for resources whose module was stripped of them.

use std::cell::OnceCell;

use inkwell::context::Context;
use rustc_hash::FxHashMap;

use super::record::{Resource, ResourceClass};
use super::variables::{Annotations, Variable};
use crate::container::{Container, FourCc, runtime_data};
use crate::dxil::Shader;
use crate::llvm::io;
use crate::{Diagnostic, Result};

/// By class and by the id in the input.
type Names = FxHashMap<(u32, u32), String>;

/// The variables of buffers, by class and id. A buffer that nothing describes is absent.
pub(crate) type Variables = FxHashMap<(ResourceClass, u32), Vec<Variable>>;

/// Chooses the buffers whose variables are wanted.
type Filter = fn(&Resource<'_>) -> bool;

/// The variables of the constant buffers in an input's `STAT`, and its names, once they are read.
pub(crate) type ReflectedConstants = OnceCell<(Variables, Names)>;

impl<'ctx> Shader<'ctx> {
    /// [`Self::resources`], named from reflection. That may cost parsing a second module.
    pub fn named_resources(&mut self) -> Result<Vec<Resource<'ctx>>> {
        let mut resources = self.resources()?;
        self.fill_names(&mut resources, None);
        Ok(resources)
    }

    /// [`Self::named_resources`] and the variables of some buffers, from one parse of `STAT`.
    pub(crate) fn resources_and_variables(
        &mut self,
        is_wanted: Filter,
    ) -> Result<(Vec<Resource<'ctx>>, Variables)> {
        let mut resources = self.resources()?;
        let (variables, names) = self.variables(is_wanted, &OnceCell::new())?;
        self.fill_names(&mut resources, names);
        Ok((resources, variables))
    }

    /// The constant buffers, named, and their variables.
    pub(crate) fn constant_buffers(&mut self) -> Result<(Vec<Resource<'ctx>>, Variables)> {
        let mut buffers = self.resources()?;
        buffers.retain(Resource::is_constant_buffer);
        let (variables, names) = self.constant_variables()?;
        self.fill_names(&mut buffers, names);
        Ok((buffers, variables))
    }

    pub(super) fn constant_variables(&self) -> Result<(Variables, Option<Names>)> {
        self.variables(|it| it.is_constant_buffer(), &self.reflected_constants)
    }

    /// The variables of some buffers, and the names that `STAT` gave on the way. `known` keeps what
    /// that part says.
    fn variables(
        &self,
        is_wanted: Filter,
        known: &OnceCell<(Variables, Names)>,
    ) -> Result<(Variables, Option<Names>)> {
        let has_minimum_precision = self.has_minimum_precision()?;
        let variables_in = |shader: &Shader<'_>| {
            let mut annotations = Annotations::of(shader.module(), has_minimum_precision);
            let mut found = Variables::default();
            for buffer in shader.resources()?.iter().filter(|it| is_wanted(it)) {
                let key = (buffer.ty.class, buffer.id);
                found.extend(annotations.variables(buffer)?.map(|it| (key, it)));
            }
            Result::<_>::Ok(found)
        };
        let mut variables = variables_in(self)?;
        if self.container().part(FourCc::STAT).is_none() {
            return Ok((variables, None));
        }
        if known.get().is_none() {
            let read = |it: &Shader<'_>| Ok((variables_in(it)?, own_names(it)?));
            _ = known.set(in_reflection(self.container(), read)?);
        }
        let (mut reflected, names) = known.get().cloned().unwrap_or_default();
        for Resource { ty, id, .. } in self.resources()? {
            let original = (ty.class, self.original_id(ty.class, id));
            variables.extend(reflected.remove(&original).map(|it| ((ty.class, id), it)));
        }
        Ok((variables, Some(names)))
    }

    /// `reflected` spares parsing `STAT`.
    pub(crate) fn fill_names(
        &mut self,
        resources: &mut [Resource<'ctx>],
        mut reflected: Option<Names>,
    ) {
        let lacks_name =
            |resource: &Resource<'_>| resource.name.is_empty() && resource.binding.is_some();
        for part in [FourCc::RDAT, FourCc::STAT] {
            let Some(data) = self.container().part(part) else { continue };
            if !resources.iter().any(lacks_name) {
                return;
            }
            let names = match part {
                FourCc::RDAT => runtime_names(data),
                _ => (reflected.take())
                    .or_else(|| Some(self.reflected_constants.get()?.1.clone()))
                    .map_or_else(|| in_reflection(self.container(), own_names), Ok),
            };
            let mut names = names.unwrap_or_else(|error| {
                let message = format!("cannot read the names of resources from {part}: {error}");
                self.diagnose(Diagnostic::warning("unreadable-names", message));
                Names::default()
            });
            for resource in resources.iter_mut().filter(|resource| lacks_name(resource)) {
                let class = resource.ty.class;
                resource.name = names
                    .remove(&(class as u32, self.original_id(class, resource.id)))
                    .unwrap_or_default();
            }
        }
    }
}

fn runtime_names(part: &[u8]) -> Result<Names> {
    let names = runtime_data::resource_names(part)?;
    Ok(names.into_iter().map(|(class, id, name)| ((class, id), name)).collect())
}

fn own_names(shader: &Shader<'_>) -> Result<Names> {
    let resources = shader.resources()?.into_iter();
    Ok(resources.map(|it| ((it.ty.class as u32, it.id), it.name)).collect())
}

fn in_reflection<T>(
    container: &Container,
    read: impl FnOnce(&Shader<'_>) -> Result<T>,
) -> Result<T> {
    let context = Context::create();
    let module = io::read_reflection(&context, container.program(FourCc::STAT)?.bitcode)?;
    read(&Shader::new(&module, Container::default()))
}
