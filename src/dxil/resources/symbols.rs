//! Gives resources back the symbols that LLVM's tools have erased or left without a type.

use inkwell::types::{BasicType, BasicTypeEnum};
use inkwell::values::GlobalValue;

use super::{Binding, Resource, ResourceClass, ResourceKind};
use crate::Result;
use crate::dxil::pointees::Pointees;
use crate::dxil::{ComponentType, Shader, unmangled};
use crate::llvm::{Type, TypeKind, Value};

/// The shader flag which says that some typed UAV that is read has several components.
const TYPED_UAV_LOAD_FORMATS: u64 = 1 << 13;

impl<'ctx> Shader<'ctx> {
    pub(crate) fn restore_symbols(&mut self, pointees: &Pointees<'ctx>) -> Result<()> {
        // The validator says what is wrong with resources that cannot be read.
        let Ok(mut resources) = self.resources() else { return Ok(()) };
        if !resources.iter().any(has_lost_symbol) {
            return Ok(());
        }
        self.extract_parts()?;
        let is_library = self.model()?.is_library();
        for resource in resources.iter_mut().filter(|it| has_lost_symbol(it)) {
            let class = resource.ty.class;
            let known =
                pointees.resources.get(&(class as u32, self.original_id(class, resource.id)));
            let pointer =
                known.map_or_else(|| self.likely_type(resource), |it| Ok(it.0))?.pointer(0);
            // LLVM erases a cast that only metadata uses, and keeps the variable.
            let variable = (resource.symbol.and_then(Value::as_global))
                .or_else(|| self.module().get_global(&known?.1))
                .or_else(|| self.variable_called(&resource.name).filter(|_| is_library));
            resource.symbol = match variable {
                Some(variable) => Some(variable.as_pointer_value().const_cast(pointer).into()),
                None if is_library && resource.symbol.is_none() => None,
                None => Some(pointer.get_undef().into()),
            };
        }
        self.set_resources(&resources)?;
        // A variable is erased only if nothing uses it.
        self.remove_resources(|resource| resource.symbol.is_none())?;
        self.embed_parts()
    }

    fn variable_called(&self, name: &str) -> Option<GlobalValue<'ctx>> {
        self.module().get_globals().find(|&it| unmangled(&Value::from(it).name()) == name)
    }

    /// A type that agrees with all that the resource's record says.
    fn likely_type(&self, resource: &Resource<'ctx>) -> Result<Type<'ctx>> {
        let (context, ty) = (self.context(), resource.ty);
        let word = context.i32_type();
        let words = |bytes: u32| word.array_type(bytes.div_ceil(4)).as_basic_type_enum();
        let is_written = ty.class == ResourceClass::Uav;
        let prefix = if is_written { "RW" } else { "" };
        let (name, element) = match ty.kind {
            ResourceKind::RawBuffer => (format!("struct.{prefix}ByteAddressBuffer"), word.into()),
            ResourceKind::Sampler => ("struct.SamplerState".into(), word.into()),
            ResourceKind::StructuredBuffer => {
                let element = words(ty.stride);
                (format!("class.{prefix}StructuredBuffer<{}>", Type::from(element)), element)
            }
            ResourceKind::CBuffer | ResourceKind::TBuffer => {
                (format!("constants.{}", ty.cbuffer_size), words(ty.cbuffer_size))
            }
            kind if kind.is_typed() => {
                let is_wide = self.entry_points()?[0].flags() & TYPED_UAV_LOAD_FORMATS != 0;
                let element = self.texel_type(ty.element_type, is_wide || !is_written);
                (format!("class.{prefix}{kind}<{}>", Type::from(element)), element)
            }
            kind => (format!("struct.{kind}"), word.into()),
        };
        let single = self.builder().named_struct(&name, &[element]);
        Ok(match resource.binding.map_or(1, |binding| binding.size) {
            1 => single.into(),
            Binding::UNBOUNDED => single.array_type(0).into(),
            size => single.array_type(size).into(),
        })
    }

    fn texel_type(&self, component: Option<ComponentType>, is_wide: bool) -> BasicTypeEnum<'ctx> {
        use ComponentType::*;
        let context = self.context();
        match (component, is_wide) {
            (Some(F16 | F32 | SnormF32 | UnormF32), true) => context.f32_type().vec_type(4).into(),
            (Some(F16 | F32 | SnormF32 | UnormF32), false) => context.f32_type().into(),
            (_, true) => context.i32_type().vec_type(4).into(),
            (_, false) => context.i32_type().into(),
        }
    }
}

/// From shader model 6.6 a library's variable is a handle, and the symbol a cast of it.
fn has_lost_symbol(resource: &Resource<'_>) -> bool {
    resource.symbol.is_none_or(|symbol| {
        let mut held = symbol.ty().pointee();
        while let Some(TypeKind::Array(element, _)) = held.map(Type::kind) {
            held = Some(element);
        }
        held.is_some_and(|held| {
            held.integer_width() == Some(8)
                || held.struct_name().is_some_and(|name| name == "dx.types.Handle")
        })
    })
}
