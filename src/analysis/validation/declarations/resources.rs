//! The records of `!dx.resources`.

use crate::analysis::validation::findings::{Findings, declaration};
use crate::analysis::validation::rule::{Checked, fault, require};
use crate::analysis::validation::subject::{Subject, is_struct, pointee, without_arrays};
use crate::dxil::resources::{Binding, Resource, ResourceClass, ResourceKind};
use crate::dxil::{ComponentType, Stage};
use crate::llvm::TypeKind;

const MAX_STRIDE: u32 = 2048;
const MAX_TEXEL_BYTES: u32 = 16;
const MAX_CBUFFER_BYTES: u32 = 65536;

pub fn check(subject: &Subject<'_, '_>, findings: &mut Findings) {
    for class in ResourceClass::ALL {
        let mut resources: Vec<_> = subject.inventory.resources_of(class).collect();
        for (index, &resource) in (0..).zip(&resources) {
            findings.check(record(subject, index, resource), || declaration(resource));
        }
        resources.sort_by_key(|resource| resource.binding);
        for pair in resources.windows(2) {
            findings.check(apart(pair[0], pair[1]), || declaration(pair[1]));
        }
    }
}

fn apart(first: &Resource<'_>, second: &Resource<'_>) -> Checked {
    // No registers from register 0 wrap around to all of them.
    let all_if_none = |binding: Binding| match (binding.lower_bound, binding.size) {
        (0, 0) => Binding { size: Binding::UNBOUNDED, ..binding },
        _ => binding,
    };
    let overlap =
        first.binding.zip(second.binding).is_some_and(|(a, b)| all_if_none(a).overlaps(b));
    require!(!overlap, BindingOverlap, "it shares a register with {first}");
    Ok(())
}

fn record(subject: &Subject<'_, '_>, index: u32, resource: &Resource<'_>) -> Checked {
    let Resource { id, ty, .. } = resource;
    require!(
        *id == index,
        ResourceDeclaration,
        "its id is {id}, but ids count from 0 within a class, so it must be {index}"
    );
    match ty.class {
        ResourceClass::Srv => view(subject, resource),
        ResourceClass::Uav => view(subject, resource).and_then(|()| writable(subject, resource)),
        ResourceClass::CBuffer => constant_buffer(resource),
        ResourceClass::Sampler => Ok(()),
    }
}

fn view(subject: &Subject<'_, '_>, resource: &Resource<'_>) -> Checked {
    use ComponentType::*;
    use ResourceKind as Kind;
    let (ty, kind) = (&resource.ty, resource.ty.kind);
    require!(
        !matches!(kind, Kind::Invalid | Kind::CBuffer | Kind::Sampler),
        ResourceDeclaration,
        "no {} has the kind {kind}",
        ty.class
    );
    require!(
        ty.sample_count == 0 || kind.is_multisampled() || kind >= Kind::RTAccelerationStructure,
        ResourceDeclaration,
        "a {kind} has no sample count"
    );
    if !matches!(kind, Kind::RawBuffer | Kind::StructuredBuffer) && !kind.is_feedback() {
        let element = ty.element_type.unwrap_or(Invalid);
        require!(
            matches!(
                element,
                I16 | U16 | I32 | U32 | I64 | U64 | F16 | F32 | F64 | SnormF32 | UnormF32
            ),
            ResourceDeclaration,
            "a {kind} cannot have the element type {element}"
        );
    }
    if kind == Kind::StructuredBuffer {
        let stride = ty.stride;
        require!(
            stride <= MAX_STRIDE,
            ResourceDeclaration,
            "the stride {stride} exceeds {MAX_STRIDE}"
        );
        require!(
            stride % 4 == 0 || !subject.has_minimum_precision,
            ResourceDeclaration,
            "the stride {stride} is no multiple of 4, which needs native 16-bit types"
        );
    }
    let held = resource.symbol.and_then(|symbol| pointee(symbol.ty())).map(without_arrays);
    if let Some(TypeKind::Struct(fields)) = held.filter(|_| kind.is_typed()).map(|held| held.kind())
    {
        let size = fields.first().map_or(0, |&texel| subject.size_of(texel));
        require!(
            size <= MAX_TEXEL_BYTES,
            ResourceDeclaration,
            "an element has {size} bytes, and a {kind} allows {MAX_TEXEL_BYTES}"
        );
    }
    Ok(())
}

fn writable(subject: &Subject<'_, '_>, Resource { ty, .. }: &Resource<'_>) -> Checked {
    let (kind, stage) = (ty.kind, subject.inventory.model.stage);
    let faults = [
        (
            matches!(kind, ResourceKind::TextureCube | ResourceKind::TextureCubeArray),
            "a UAV cannot be a cube",
        ),
        (
            ty.rasterizer_ordered && !matches!(stage, Stage::Pixel | Stage::Library),
            "only pixel shaders have rasteriser-ordered views",
        ),
        (
            ty.has_counter && kind != ResourceKind::StructuredBuffer,
            "only a structured buffer has a counter",
        ),
        (
            ty.has_counter && (ty.globally_coherent || ty.reorder_coherent),
            "a buffer with a counter cannot be coherent",
        ),
        (ty.reorder_coherent && subject.model < 9, "`reordercoherent` needs shader model 6.9"),
    ];
    let found = faults.iter().find(|(applies, _)| *applies);
    found.map_or(Ok(()), |(_, message)| Err(fault!(ResourceDeclaration, "{message}")))
}

fn constant_buffer(resource: &Resource<'_>) -> Checked {
    let size = resource.ty.cbuffer_size;
    require!(
        size <= MAX_CBUFFER_BYTES,
        ResourceDeclaration,
        "it has {size} bytes, and a constant buffer allows {MAX_CBUFFER_BYTES}"
    );
    let Some(held) = resource.symbol.and_then(|symbol| pointee(symbol.ty())) else { return Ok(()) };
    let is_array = resource.binding.is_some_and(|binding| binding.size != 1);
    let contents = match held.kind() {
        TypeKind::Array(element, _) => Some(element),
        TypeKind::Struct(fields) if is_array => fields.first().copied(),
        _ => Some(held),
    };
    require!(
        contents.is_some_and(is_struct),
        ResourceDeclaration,
        "its symbol must point at {}",
        if is_array {
            "an array of structures, since it has several registers"
        } else {
            "a structure"
        }
    );
    Ok(())
}
