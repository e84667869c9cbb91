//! Resources in LLVM's own form: `llvm.dx.resource.handlefrombinding` with target types.

use super::layout::Layout;
use super::{Binding, FeedbackType, ResourceClass, ResourceKind, ResourceType, SamplerType};
use crate::dxil::ComponentType;
use crate::llvm::{TargetType, Type, TypeKind, Value};
use crate::{Error, Result};

const FROM_BINDING: [&str; 2] =
    ["llvm.dx.handle.fromBinding", "llvm.dx.resource.handlefrombinding"];
const FROM_IMPLICIT_BINDING: &str = "llvm.dx.resource.handlefromimplicitbinding";

/// What a call that makes a handle says of its resource.
pub(crate) struct Declaration {
    pub name: String,
    pub binding: Binding,
    /// Tells apart resources whose registers LLVM has yet to choose.
    pub order: u32,
    pub ty: ResourceType,
}

impl Declaration {
    /// `None` for any other instruction, and for a binding that inlining has yet to make constant.
    pub fn of(call: Value<'_>) -> Result<Option<Self>> {
        let Some(callee) = call.callee().map(Value::from) else { return Ok(None) };
        let is_implicit = callee.name_starts_with(FROM_IMPLICIT_BINDING);
        if !is_implicit && !FROM_BINDING.iter().any(|prefix| callee.name_starts_with(prefix)) {
            return Ok(None);
        }
        let ty = resource_type(call.ty())
            .map_err(|cause| Error::Malformed(format!("{cause} in `{call}`")))?;
        let [Some(first), Some(second), Some(size)] =
            [0, 1, 2].map(|index| call.operand(index)?.as_u32())
        else {
            return Ok(None);
        };
        let (order, space, lower_bound) =
            if is_implicit { (first, second, u32::MAX) } else { (0, first, second) };
        // Newer LLVMs write 0 for an unbounded array.
        let size = if size == 0 { Binding::UNBOUNDED } else { size };
        let name = call.operands().skip(4).find_map(c_string).unwrap_or_default();
        Ok(Some(Self { name, binding: Binding { space, lower_bound, size }, order, ty }))
    }
}

fn c_string(pointer: Value<'_>) -> Option<String> {
    let characters = pointer.initializer()?.as_integers()?;
    let bytes: Vec<u8> = characters
        .into_iter()
        .take_while(|&character| character != 0)
        .map(|character| character as u8)
        .collect();
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

fn resource_type(handle: Type<'_>) -> Result<ResourceType, String> {
    let TypeKind::Target(TargetType { name, types, integers }) = handle.kind() else {
        return Err(format!("the handle's type {handle} is not a target type"));
    };
    let takes = |parameters: &str| Err(format!("the type \"{name}\" takes ({parameters})"));
    match (name.as_str(), &types[..], &integers[..]) {
        ("dx.TypedBuffer", &[element], &[writable, ordered, signed]) => {
            typed(view(ResourceKind::TypedBuffer, writable, ordered)?, element, signed)
        }
        ("dx.TypedBuffer", ..) => takes("element, writable, rov, signed"),
        ("dx.RawBuffer", &[element], &[writable, ordered]) => {
            raw_or_structured(element, writable, ordered)
        }
        ("dx.RawBuffer", ..) => takes("element, writable, rov"),
        ("dx.Texture", &[element], &[writable, ordered, signed, dimension]) => {
            let is_texture = |kind: ResourceKind| {
                kind.is_typed() && !kind.is_multisampled() && kind != ResourceKind::TypedBuffer
            };
            typed(view(shape(dimension, is_texture)?, writable, ordered)?, element, signed)
        }
        ("dx.Texture", ..) => takes("element, writable, rov, signed, dimension"),
        ("dx.MSTexture", &[element], &[writable, sample_count, signed, dimension]) => {
            let ty = view(shape(dimension, ResourceKind::is_multisampled)?, writable, 0)?;
            typed(ResourceType { sample_count, ..ty }, element, signed)
        }
        ("dx.MSTexture", ..) => takes("element, writable, samples, signed, dimension"),
        ("dx.FeedbackTexture", [], &[feedback, dimension]) => Ok(ResourceType {
            feedback_type: FeedbackType::from_repr(feedback)
                .ok_or(format!("{feedback} is not a feedback type"))?,
            ..ResourceType::new(ResourceClass::Uav, shape(dimension, ResourceKind::is_feedback)?)
        }),
        ("dx.FeedbackTexture", ..) => takes("feedback type, dimension"),
        ("dx.CBuffer", &[contents], _) => Ok(ResourceType {
            // Older LLVMs give the size as a parameter.
            cbuffer_size: integers.first().copied().map_or_else(|| size_of(contents), Ok)?,
            ..ResourceType::new(ResourceClass::CBuffer, ResourceKind::CBuffer)
        }),
        ("dx.CBuffer", ..) => takes("contents"),
        ("dx.Sampler", [], &[sampler]) => Ok(ResourceType {
            sampler_type: SamplerType::from_repr(sampler)
                .ok_or(format!("{sampler} is not a sampler type"))?,
            ..ResourceType::new(ResourceClass::Sampler, ResourceKind::Sampler)
        }),
        ("dx.Sampler", ..) => takes("sampler type"),
        _ => Err(format!("\"{name}\" is not a resource type")),
    }
}

fn flag(name: &str, value: u32) -> Result<bool, String> {
    if value <= 1 { Ok(value == 1) } else { Err(format!("`{name}` is {value}, not 0 or 1,")) }
}

fn shape(dimension: u32, fits: impl Fn(ResourceKind) -> bool) -> Result<ResourceKind, String> {
    ResourceKind::from_repr(dimension)
        .filter(|&kind| fits(kind))
        .ok_or(format!("the dimension {dimension} does not fit the type"))
}

fn size_of(element: Type<'_>) -> Result<u32, String> {
    Layout::of(element)
        .map(|layout| layout.size)
        .ok_or_else(|| format!("a buffer cannot hold {element}"))
}

fn view(kind: ResourceKind, writable: u32, ordered: u32) -> Result<ResourceType, String> {
    match (flag("writable", writable)?, flag("rov", ordered)?) {
        (true, rasterizer_ordered) => {
            Ok(ResourceType { rasterizer_ordered, ..ResourceType::new(ResourceClass::Uav, kind) })
        }
        (false, false) => Ok(ResourceType::new(ResourceClass::Srv, kind)),
        (false, true) => Err("a rasterizer-ordered view must be writable".into()),
    }
}

fn raw_or_structured(
    element: Type<'_>,
    writable: u32,
    ordered: u32,
) -> Result<ResourceType, String> {
    if matches!(element.kind(), TypeKind::Integer(8) | TypeKind::Void) {
        return view(ResourceKind::RawBuffer, writable, ordered);
    }
    let mut ty = ResourceType {
        stride: size_of(element)?,
        ..view(ResourceKind::StructuredBuffer, writable, ordered)?
    };
    ty.describe_element(element);
    Ok(ty)
}

fn typed(mut ty: ResourceType, element: Type<'_>, signed: u32) -> Result<ResourceType, String> {
    ty.element_type = Some(match (element.scalar().kind(), flag("signed", signed)?) {
        (TypeKind::Integer(1), _) => ComponentType::I1,
        (TypeKind::Integer(16), true) => ComponentType::I16,
        (TypeKind::Integer(16), false) => ComponentType::U16,
        (TypeKind::Integer(32), true) => ComponentType::I32,
        (TypeKind::Integer(32), false) => ComponentType::U32,
        (TypeKind::Integer(64), true) => ComponentType::I64,
        (TypeKind::Integer(64), false) => ComponentType::U64,
        (TypeKind::Float(16), _) => ComponentType::F16,
        (TypeKind::Float(32), _) => ComponentType::F32,
        (TypeKind::Float(64), _) => ComponentType::F64,
        _ => {
            return Err(format!(
                "the element type {element} is not a number or a vector of numbers"
            ));
        }
    });
    ty.describe_element(element);
    if ty.element_count > 4 {
        return Err(format!("the element type {element} has more than 4 components"));
    }
    Ok(ty)
}
