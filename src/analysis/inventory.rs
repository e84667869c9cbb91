//! What a module declares, read once for all that is derived from it.

use super::flags::ShaderFlags;
use crate::Result;
use crate::container::signature::Element;
use crate::dxil::resources::{Binding, Resource, ResourceClass};
use crate::dxil::{EntryPoint, Shader, ShaderModel, SignatureElement, Version};

pub struct Inventory<'ctx> {
    pub model: ShaderModel,
    /// The validator's major and minor version. A module made for none gets the latest rules.
    pub validator: (u32, u32),
    /// At least one. The first holds the module's flags.
    pub entries: Vec<EntryPoint<'ctx>>,
    pub resources: Vec<Resource<'ctx>>,
}

impl<'ctx> Inventory<'ctx> {
    /// What stands for the validator version of a module that is made for none.
    pub const NO_VALIDATOR: (u32, u32) = (u32::MAX, u32::MAX);

    pub fn of(shader: &Shader<'ctx>) -> Result<Self> {
        let validator = match shader.validator_version()? {
            Version { major: 0, minor: 0 } => Self::NO_VALIDATOR,
            Version { major, minor } => (major, minor),
        };
        Ok(Self {
            model: shader.model()?,
            validator,
            entries: shader.entry_points()?,
            resources: shader.resources()?,
        })
    }

    /// The flags that the module declares.
    pub fn flags(&self) -> ShaderFlags {
        ShaderFlags::from_bits_retain(self.entries[0].flags())
    }

    pub fn resources_of(&self, class: ResourceClass) -> impl Iterator<Item = &Resource<'ctx>> {
        self.resources.iter().filter(move |resource| resource.ty.class == class)
    }

    /// The resources in the order of `PSV0` and `RDAT`, each with its space, first register and
    /// last register.
    pub fn bindings(&self) -> impl Iterator<Item = (&Resource<'ctx>, [u32; 3])> {
        use ResourceClass::{CBuffer, Sampler, Srv, Uav};
        let resources =
            [CBuffer, Sampler, Srv, Uav].into_iter().flat_map(|class| self.resources_of(class));
        resources.filter_map(|resource| {
            let Binding { space, lower_bound, size } = resource.binding?;
            // An array that a library leaves unbound starts at the last register, and wraps.
            let upper_bound = match size {
                Binding::UNBOUNDED => u32::MAX,
                _ => lower_bound.wrapping_add(size).wrapping_sub(1),
            };
            Some((resource, [space, lower_bound, upper_bound]))
        })
    }
}

/// An entry point's inputs, outputs and patch constants, as the container's parts take them.
pub fn part_signatures(entry: &EntryPoint<'_>) -> [Vec<Element>; 3] {
    [&entry.inputs, &entry.outputs, &entry.patch_constants]
        .map(|elements| elements.iter().map(part_element).collect())
}

fn part_element(element: &SignatureElement) -> Element {
    let mut indices = element.semantic_indices.clone();
    // A system value may leave out its index.
    indices.resize(element.rows as usize, 0);
    Element {
        name: element.name.clone(),
        indices,
        semantic: element.semantic as u8,
        component_type: element.component_type as u8,
        interpolation: element.interpolation as u8,
        columns: element.columns,
        start: element.start_row.map(|row| row as u8).zip(element.start_column),
        stream: element.stream as u8,
        usage_mask: element.usage_mask as u8,
        dynamic_mask: element.dynamic_mask as u8,
    }
}
