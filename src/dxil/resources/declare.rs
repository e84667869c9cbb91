//! Reading and editing `!dx.resources`, and making handles to what it declares.

use inkwell::module::Linkage;
use inkwell::types::StructType;
use inkwell::values::{BasicValueEnum, StructValue};

use super::{Binding, Resource, ResourceClass, ResourceType};
use crate::dxil::fields::{Fields, tuple_or_null};
use crate::dxil::{Builder, Op, Operands, Shader, ShaderModel};
use crate::llvm::{Type, Value};
use crate::{Error, Result};

const RESOURCES: &str = "dx.resources";

impl<'ctx> Shader<'ctx> {
    /// The records of `!dx.resources`, by class and then as listed, with the module's own names.
    pub fn resources(&self) -> Result<Vec<Resource<'ctx>>> {
        let lists = Fields::of("!dx.resources", self.module().named_operand(RESOURCES, 0))?;
        let mut resources = Vec::new();
        for class in ResourceClass::ALL {
            let nodes = Fields::of("a list of resources", lists.get(class as usize))?;
            resources.extend(nodes.map(|index| {
                Resource::from_metadata(class, nodes.read(index, "a resource", Some)?)
            })?);
        }
        Ok(resources)
    }

    /// Replaces `!dx.resources`. The calls that make handles are the caller's to mend.
    pub fn set_resources(&mut self, resources: &[Resource<'ctx>]) -> Result<()> {
        let context = self.context();
        let lists = ResourceClass::ALL.map(|class| {
            let declared = resources.iter().filter(|resource| resource.ty.class == class);
            tuple_or_null(
                context,
                declared.filter_map(|resource| resource.to_metadata(context)).map(Some).collect(),
            )
        });
        let node = tuple_or_null(context, lists.to_vec());
        match node {
            Some(node) => self.module().set_named_operand(RESOURCES, 0, node),
            None => self.module().erase_named_metadata(RESOURCES),
        }
        self.set_entry_resources(node)
    }

    /// Declares a resource whose type in HLSL is `hlsl_type`. The binding must be free; a name
    /// that is not gains a number.
    pub fn add_resource(
        &mut self,
        name: &str,
        binding: Binding,
        ty: ResourceType,
        hlsl_type: StructType<'ctx>,
    ) -> Result<Resource<'ctx>> {
        let model = self.model()?;
        let mut resources = self.resources()?;
        let name = &unused_name(name, &resources);
        let pointer = Type::from(hlsl_type).pointer(0);
        let symbol = if model.is_library() {
            let stored =
                if model.annotates_handles() { self.builder().handle_type() } else { hlsl_type };
            let global = self.module().add_global(stored, None, name);
            global.set_linkage(Linkage::External);
            global.set_constant(true);
            global.set_alignment(4);
            global.as_pointer_value().const_cast(pointer)
        } else {
            pointer.get_undef()
        };
        let ids = resources
            .iter()
            .filter(|resource| resource.ty.class == ty.class)
            .map(|resource| resource.id.saturating_add(1));
        let resource = Resource {
            symbol: Some(symbol.into()),
            name: name.into(),
            id: ids.max().unwrap_or(0),
            binding: Some(binding),
            ty,
            origin: None,
        };
        resources.push(resource.clone());
        self.set_resources(&resources)?;
        Ok(resource)
    }

    /// Takes out the declared resources for which `remove` holds, and closes the gaps in the ids.
    /// No handle to them may remain. Returns how many went.
    pub fn remove_resources(
        &mut self,
        mut remove: impl FnMut(&Resource<'ctx>) -> bool,
    ) -> Result<usize> {
        let (mut removed, mut kept): (Vec<_>, Vec<_>) =
            self.resources()?.into_iter().partition(|resource| remove(resource));
        if removed.is_empty() {
            return Ok(0);
        }
        removed.sort_by_key(|resource| (resource.ty.class as u32, resource.id));
        let below = |class: u32, id: u32| {
            removed.partition_point(|gone| (gone.ty.class as u32, gone.id) < (class, id))
        };
        let new_id =
            |class: u32, id: u32| id.saturating_sub((below(class, id) - below(class, 0)) as u32);
        let builder = self.builder();
        for call in self.calls() {
            if let Operands::CreateHandle { resourceClass, rangeId, .. } = call.operands() {
                rangeId.set(builder.u32(new_id(resourceClass.constant()?, rangeId.constant()?)));
            }
        }
        kept.iter_mut()
            .for_each(|resource| resource.id = new_id(resource.ty.class as u32, resource.id));
        self.set_resources(&kept)?;
        self.removed_resources
            .extend(removed.iter().rev().map(|resource| (resource.ty.class, resource.id)));
        Ok(removed.len())
    }

    /// The id that a resource had in the input. For one that a pass added, the input has no such id.
    pub fn original_id(&self, class: ResourceClass, id: u32) -> u32 {
        let removals = self.removed_resources.iter().rev().filter(|(removed, _)| *removed == class);
        removals.fold(id, |id, &(_, removed)| id.saturating_add((id >= removed).into()))
    }
}

/// A library's resources are linked by name, so two must not share one.
fn unused_name(wanted: &str, resources: &[Resource<'_>]) -> String {
    let mut name = wanted.to_owned();
    let mut number = 0;
    while resources.iter().any(|resource| resource.name == name) {
        number += 1;
        name = format!("{wanted}{number}");
    }
    name
}

impl<'ctx> Builder<'ctx> {
    /// `%dx.types.Handle`.
    pub fn handle_type(&self) -> StructType<'ctx> {
        self.named_struct(
            "dx.types.Handle",
            &[Type::from(self.context().i8_type()).pointer(0).into()],
        )
    }

    /// The operand of `createHandleFromBinding`.
    pub fn binding_constant(&self, class: ResourceClass, binding: Binding) -> StructValue<'ctx> {
        let [lower_bound, upper_bound, space] =
            [binding.lower_bound, binding.upper_bound(), binding.space]
                .map(|word| self.u32(word).into());
        self.named_constant(
            "dx.types.ResBind",
            &[lower_bound, upper_bound, space, self.u8(class as u8).into()],
        )
    }

    /// Makes a handle to a declared resource that is no array, in the way that `model` requires.
    pub fn create_handle(
        &self,
        model: ShaderModel,
        resource: &Resource<'ctx>,
        name: &str,
    ) -> Result<StructValue<'ctx>> {
        let undeclared = || Error::Malformed(format!("{resource} is not declared"));
        let (class, binding) = (resource.ty.class, resource.binding.ok_or_else(undeclared)?);
        let (register, uniform) = (self.u32(binding.lower_bound).into(), self.bool(false).into());
        let handle_type = self.handle_type();
        let first_name = if model.annotates_handles() { "" } else { name };
        let handle: StructValue<'ctx> = if model.is_library() {
            let global = resource.symbol.map(Value::base_pointer).ok_or_else(undeclared)?;
            let stored = global.global_type().and_then(Type::as_basic).ok_or_else(undeclared)?;
            let loaded = self.build_load(
                stored,
                global.as_global().ok_or_else(undeclared)?.as_pointer_value(),
                "",
            )?;
            self.call(
                Op::CreateHandleForLib,
                Some(stored.into()),
                handle_type,
                &[loaded],
                first_name,
            )?
        } else if model.annotates_handles() {
            let arguments = [self.binding_constant(class, binding).into(), register, uniform];
            self.call(Op::CreateHandleFromBinding, None, handle_type, &arguments, first_name)?
        } else {
            let arguments =
                [self.u8(class as u8).into(), self.u32(resource.id).into(), register, uniform];
            self.call(Op::CreateHandle, None, handle_type, &arguments, first_name)?
        };
        if !model.annotates_handles() {
            return Ok(handle);
        }
        let words = resource.ty.to_annotation().map(|word| self.u32(word).into());
        let annotation = self.named_constant("dx.types.ResourceProperties", &words);
        self.call(Op::AnnotateHandle, None, handle_type, &[handle.into(), annotation.into()], name)
    }

    fn named_constant(
        &self,
        type_name: &str,
        fields: &[BasicValueEnum<'ctx>],
    ) -> StructValue<'ctx> {
        let types: Vec<_> = fields.iter().map(BasicValueEnum::get_type).collect();
        self.named_struct(type_name, &types).const_named_struct(fields)
    }
}
