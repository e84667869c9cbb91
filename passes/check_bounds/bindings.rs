//! What options and root signatures say of how the application binds resources.

use crate::container::root_signature::{Owner, ParameterKind, Visibility};
use crate::dxil::resources::{Binding, Resource, ResourceClass};
use crate::dxil::{RootBinding, Shader, root_bindings, share_a_stage};
use crate::pass::{OptionInfo, OptionKind, Options, parse_register};
use crate::{Error, Result};

pub const ROOT_DESCRIPTORS: OptionInfo = OptionInfo::new(
    "root-descriptor",
    OptionKind::List,
    "A register such as `t3:1`, or `all`, that is bound as a root descriptor and so has no size",
)
.aliases(&["root-descriptors"]);
pub const ARRAY_SIZE: OptionInfo = OptionInfo::integer(
    "array-size",
    1,
    u32::MAX,
    "How many descriptors each unbounded array has, unless the root signature says",
);
pub const HEAP_SIZE: OptionInfo =
    OptionInfo::integer("heap-size", 1, u32::MAX, "How many descriptors the resource heap has");
pub const SAMPLER_HEAP_SIZE: OptionInfo =
    OptionInfo::integer("sampler-heap-size", 1, u32::MAX, "How many the sampler heap has");

#[derive(Clone, Default)]
pub struct Bindings {
    all_are_root: bool,
    in_root: Vec<(ResourceClass, Binding)>,
    in_tables: Vec<(ResourceClass, Binding)>,
    array_size: Option<u32>,
    pub heap_size: Option<u32>,
    pub sampler_heap_size: Option<u32>,
}

impl Bindings {
    pub fn new(options: &Options) -> Result<Self> {
        let (all, registers): (Vec<_>, Vec<_>) =
            options.all(&ROOT_DESCRIPTORS).partition(|text| text.eq_ignore_ascii_case("all"));
        let register = |text| {
            parse_register(text).ok_or_else(|| {
                let option = ROOT_DESCRIPTORS.name;
                Error::Pipeline(format!(
                    "the option `{option}` must be a register such as t3:1, or all, not `{text}`"
                ))
            })
        };
        Ok(Self {
            all_are_root: !all.is_empty(),
            in_root: registers.into_iter().map(register).collect::<Result<_>>()?,
            in_tables: Vec::new(),
            array_size: options.optional_u32(&ARRAY_SIZE),
            heap_size: options.optional_u32(&HEAP_SIZE),
            sampler_heap_size: options.optional_u32(&SAMPLER_HEAP_SIZE),
        })
    }

    pub fn with_root_signatures(&self, shader: &mut Shader<'_>) -> Result<Self> {
        let (mut known, stage): (_, Visibility) =
            (self.clone(), shader.model()?.stage.visibility());
        for signature in shader.root_signatures()? {
            let visible =
                root_bindings(&signature).filter(|it| share_a_stage(it.visibility, stage));
            for RootBinding { owner, class, binding, .. } in visible {
                let Owner::Parameter(index) = owner else { continue };
                match signature.parameters[index].kind {
                    ParameterKind::Table(_) => known.in_tables.push((class, binding)),
                    _ => known.in_root.push((class, binding)),
                }
            }
        }
        Ok(known)
    }

    /// Whether the resource may be bound by its address or its values alone.
    pub fn is_root(&self, resource: &Resource<'_>) -> bool {
        let Some(binding) = resource.binding.filter(|binding| binding.size == 1) else {
            return false;
        };
        let is_in = |list: &[(ResourceClass, Binding)]| {
            list.iter().any(|&(class, other)| class == resource.ty.class && other.overlaps(binding))
        };
        is_in(&self.in_root) || self.all_are_root && !is_in(&self.in_tables)
    }

    /// How many descriptors a declared array has, if that is known.
    pub fn array_size(&self, class: ResourceClass, array: Binding) -> Option<u32> {
        if array.size != Binding::UNBOUNDED {
            return Some(array.size);
        }
        let first = Binding::single(array.lower_bound, array.space);
        let ranges = self.in_tables.iter().filter(|it| it.0 == class && it.1.overlaps(first));
        let last = ranges.map(|(_, range)| range.upper_bound()).max().filter(|&it| it != u32::MAX);
        last.map(|last| last - array.lower_bound + 1).or(self.array_size)
    }
}
