//! The nodes of `!dx.resources`.

use inkwell::context::ContextRef;

use super::{
    Binding, FeedbackType, Resource, ResourceClass, ResourceKind, ResourceType, SamplerType,
};
use crate::dxil::ComponentType;
use crate::dxil::fields::{Fields, tagged_tuple};
use crate::llvm::{Metadata, Type, TypeKind, Value};
use crate::{Error, Result};

const ELEMENT_TYPE_TAG: u32 = 0;
const STRIDE_TAG: u32 = 1;
const FEEDBACK_TYPE_TAG: u32 = 2;
const ATOMIC64_TAG: u32 = 3;
const REORDER_COHERENT_TAG: u32 = 4;
/// Among a constant buffer's tags: a texture buffer that the linker has yet to make an SRV.
const TBUFFER_TAG: u32 = 0;

impl<'ctx> Resource<'ctx> {
    /// Reads a node from the list of `class`.
    pub fn from_metadata(class: ResourceClass, node: Metadata<'ctx>) -> Result<Self> {
        let fields = Fields::of("a resource", node)?;
        let symbol = fields.get(1).and_then(Metadata::as_value);
        let mut ty = match class {
            ResourceClass::Srv | ResourceClass::Uav => read_view(class, &fields)?,
            ResourceClass::CBuffer => {
                let is_tbuffer = Fields::of("a resource's properties", fields.get(7))?
                    .tagged_u32(TBUFFER_TAG)?
                    == Some(1);
                let kind = if is_tbuffer { ResourceKind::TBuffer } else { ResourceKind::CBuffer };
                ResourceType { cbuffer_size: fields.u32(6)?, ..ResourceType::new(class, kind) }
            }
            ResourceClass::Sampler => ResourceType {
                sampler_type: fields
                    .read(6, "a sampler type", |field| SamplerType::from_repr(field.as_u32()?))?,
                ..ResourceType::new(class, ResourceKind::Sampler)
            },
        };
        if let Some(element) = symbol.and_then(element_of) {
            ty.describe_element(element);
        }
        let binding =
            Binding { space: fields.u32(3)?, lower_bound: fields.u32(4)?, size: fields.u32(5)? };
        Ok(Self {
            symbol,
            name: fields.string(2)?,
            id: fields.u32(0)?,
            binding: Some(binding),
            ty,
            origin: Some(node),
        })
    }

    /// The node that declares the resource; `None` for one from a descriptor heap.
    pub fn to_metadata(&self, context: ContextRef<'ctx>) -> Option<Metadata<'ctx>> {
        let (binding, ty) = (self.binding?, &self.ty);
        let word = |value| Some(Metadata::u32(context, value));
        let flag = |value| Some(Metadata::bool(context, value));
        let mut fields = vec![
            word(self.id),
            self.symbol.map(Metadata::constant),
            Some(Metadata::string(context, &self.name)),
        ];
        fields.extend([binding.space, binding.lower_bound, binding.size].map(word));
        match ty.class {
            ResourceClass::Srv => fields.extend([ty.kind as u32, ty.sample_count].map(word)),
            ResourceClass::Uav => {
                fields.push(word(ty.kind as u32));
                fields.extend(
                    [ty.globally_coherent, ty.has_counter, ty.rasterizer_ordered].map(flag),
                );
            }
            ResourceClass::CBuffer => fields.push(word(ty.cbuffer_size)),
            ResourceClass::Sampler => fields.push(word(ty.sampler_type as u32)),
        }
        let tags = [
            ty.element_type.map(|element_type| (ELEMENT_TYPE_TAG, word(element_type as u32))),
            (ty.kind == ResourceKind::StructuredBuffer).then(|| (STRIDE_TAG, word(ty.stride))),
            ty.kind.is_feedback().then(|| (FEEDBACK_TYPE_TAG, word(ty.feedback_type as u32))),
            ty.atomic64.then(|| (ATOMIC64_TAG, word(1))),
            ty.reorder_coherent.then(|| (REORDER_COHERENT_TAG, flag(true))),
            (ty.class == ResourceClass::CBuffer && ty.kind == ResourceKind::TBuffer)
                .then(|| (TBUFFER_TAG, flag(true))),
        ];
        fields.push(tagged_tuple(context, tags.into_iter().flatten()));
        // Compilers differ in the widths of integers: Mesa writes a sample count of 0 as `false`.
        let originals = self.origin.and_then(Metadata::as_tuple).unwrap_or_default();
        for (field, original) in fields.iter_mut().zip(originals) {
            let number = field.and_then(Metadata::as_u64);
            if number.is_some() && number == original.and_then(Metadata::as_u64) {
                *field = original;
            }
        }
        Some(Metadata::tuple(context, fields))
    }
}

fn read_view(class: ResourceClass, fields: &Fields<'_>) -> Result<ResourceType> {
    let kind =
        fields.read(6, "a resource kind", |field| ResourceKind::from_repr(field.as_u32()?))?;
    let mut ty = ResourceType::new(class, kind);
    let tags = if class == ResourceClass::Uav {
        (ty.globally_coherent, ty.has_counter, ty.rasterizer_ordered) =
            (fields.bool(7)?, fields.bool(8)?, fields.bool(9)?);
        fields.get(10)
    } else {
        ty.sample_count = fields.u32(7)?;
        fields.get(8)
    };
    let tags = Fields::of("a resource's properties", tags)?;
    let unknown = |what: &str, code: u32| {
        Error::Malformed(format!("a resource has the unknown {what} {code}"))
    };
    if let Some(code) = tags.tagged_u32(ELEMENT_TYPE_TAG)? {
        ty.element_type =
            Some(ComponentType::from_repr(code).ok_or_else(|| unknown("element type", code))?);
    }
    if let Some(code) = tags.tagged_u32(FEEDBACK_TYPE_TAG)? {
        ty.feedback_type =
            FeedbackType::from_repr(code).ok_or_else(|| unknown("feedback type", code))?;
    }
    ty.stride = tags.tagged_u32(STRIDE_TAG)?.unwrap_or(0);
    ty.atomic64 = tags.tagged_u32(ATOMIC64_TAG)?.is_some_and(|flag| flag != 0);
    ty.reorder_coherent = tags.tagged_u32(REORDER_COHERENT_TAG)?.is_some_and(|flag| flag != 0);
    Ok(ty)
}

/// A symbol points at a structure, or an array of them, whose first field is the element.
fn element_of(symbol: Value<'_>) -> Option<Type<'_>> {
    let TypeKind::Pointer(pointee) = symbol.ty().kind() else { return None };
    let mut ty = pointee?;
    loop {
        match ty.kind() {
            TypeKind::Array(element, _) => ty = element,
            TypeKind::Struct(fields) => return fields.first().copied(),
            _ => return None,
        }
    }
}

impl ResourceType {
    /// Fills in what only the element's LLVM type says.
    pub(super) fn describe_element(&mut self, element: Type<'_>) {
        if self.kind.is_typed() {
            self.element_count = component_count(element);
        } else if self.kind == ResourceKind::StructuredBuffer
            && matches!(element.kind(), TypeKind::Struct(_))
        {
            // Like DXC and LLVM, give an alignment for structures alone.
            self.alignment_log2 =
                super::layout::Layout::of(element).map_or(0, |layout| layout.alignment.ilog2());
        }
    }
}

fn component_count(ty: Type<'_>) -> u32 {
    match ty.kind() {
        TypeKind::Array(element, length) | TypeKind::Vector(element, length) => {
            length.saturating_mul(component_count(element))
        }
        TypeKind::Struct(fields) => {
            fields.into_iter().map(component_count).fold(0, u32::saturating_add)
        }
        _ => 1,
    }
}
