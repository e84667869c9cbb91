//! Names for resources whose module was stripped of them.

use inkwell::context::Context;
use rustc_hash::FxHashMap;

use super::Resource;
use crate::Result;
use crate::container::{Container, FourCc, runtime_data};
use crate::dxil::Shader;
use crate::llvm::io;

/// By class and by the id in the input.
type Names = FxHashMap<(u32, u32), String>;

impl<'ctx> Shader<'ctx> {
    /// [`Self::resources`], named from reflection. That may cost parsing a second module.
    pub fn named_resources(&mut self) -> Result<Vec<Resource<'ctx>>> {
        let mut resources = self.resources()?;
        self.fill_names(&mut resources);
        Ok(resources)
    }

    pub(crate) fn fill_names(&mut self, resources: &mut [Resource<'ctx>]) {
        type Source = fn(&Container) -> Result<Names>;
        let sources: [(FourCc, Source); 2] =
            [(FourCc::RDAT, runtime_names), (FourCc::STAT, reflected_names)];
        let lacks_name =
            |resource: &Resource<'_>| resource.name.is_empty() && resource.binding.is_some();
        for (part, read) in sources {
            if self.container().part(part).is_none() || !resources.iter().any(lacks_name) {
                continue;
            }
            let mut names = read(self.container()).unwrap_or_else(|error| {
                self.warn(format!("cannot read the names of resources from {part}: {error}"));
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

fn runtime_names(container: &Container) -> Result<Names> {
    let names = runtime_data::resource_names(container.part(FourCc::RDAT).unwrap_or_default())?;
    Ok(names.into_iter().map(|(class, id, name)| ((class, id), name)).collect())
}

fn reflected_names(container: &Container) -> Result<Names> {
    let context = Context::create();
    let module = io::read_reflection(&context, container.program(FourCc::STAT)?.bitcode)?;
    let resources = Shader::new(&module, Container::default()).resources()?;
    Ok(resources
        .into_iter()
        .map(|resource| ((resource.ty.class as u32, resource.id), resource.name))
        .collect())
}
