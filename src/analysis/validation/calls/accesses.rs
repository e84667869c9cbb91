//! What each operation asks of its resource, its sampler and its coordinates.

use inkwell::values::InstructionOpcode::ExtractValue;

use super::handles::Handles;
use super::stores;
use crate::analysis::validation::rule::{Checked, require};
use crate::analysis::validation::subject::Subject;
use crate::dxil::resources::ResourceClass::{self, Srv, Uav};
use crate::dxil::resources::ResourceKind::{self, *};
use crate::dxil::resources::{ResourceType, SamplerType};
use crate::dxil::{Call, ComponentType, Op};
use crate::llvm::Value;

const VIEWS: &[ResourceClass] = &[Srv, Uav];
const SAMPLED: &[ResourceKind] = &[
    Texture1D,
    Texture1DArray,
    Texture2D,
    Texture2DArray,
    TextureCube,
    TextureCubeArray,
    Texture3D,
];
const COMPARED: &[ResourceKind] = SAMPLED.split_at(6).0;
const GATHERED: &[ResourceKind] = COMPARED.split_at(2).1;
const TEXELS: &[ResourceKind] = &[
    Texture1D,
    Texture1DArray,
    Texture2D,
    Texture2DArray,
    Texture2DMS,
    Texture2DMSArray,
    Texture3D,
];
const BUFFERS: &[ResourceKind] = &[RawBuffer, StructuredBuffer, TypedBuffer, TBuffer];
const UNTYPED: &[ResourceKind] = BUFFERS.split_at(2).0;
const ANY: &[ResourceKind] = &[];

/// The classes and kinds of resource that an operation's first operand may be.
fn accepted(op: Op) -> Option<(&'static [ResourceClass], &'static [ResourceKind])> {
    use Op::*;
    Some(match op {
        Sample | SampleBias | SampleLevel | SampleGrad | CalculateLOD => (&[Srv], SAMPLED),
        SampleCmp | SampleCmpLevelZero | SampleCmpLevel | SampleCmpGrad | SampleCmpBias => {
            (&[Srv], COMPARED)
        }
        TextureGather | TextureGatherCmp => (&[Srv], GATHERED),
        TextureLoad => (VIEWS, TEXELS),
        TextureStore => (&[Uav], TEXELS),
        BufferLoad => (VIEWS, BUFFERS),
        BufferStore => (&[Uav], BUFFERS),
        RawBufferLoad | RawBufferVectorLoad => (VIEWS, UNTYPED),
        RawBufferStore | RawBufferVectorStore => (&[Uav], UNTYPED),
        AtomicBinOp | AtomicCompareExchange => (&[Uav], ANY),
        GetDimensions => (&ResourceClass::ALL, ANY),
        CBufferLoad | CBufferLoadLegacy => (&ResourceClass::ALL, ANY),
        HitObject_TraceRay => (VIEWS, &[RTAccelerationStructure]),
        _ => return None,
    })
}

pub fn check<'ctx>(
    subject: &Subject<'_, 'ctx>,
    handles: &mut Handles<'_, 'ctx>,
    call: Call<'ctx>,
) -> Checked {
    use Op::*;
    let op = call.op();
    let Some((classes, kinds)) = accepted(op) else { return Ok(()) };
    let argument = |index: u32| call.value().operand(index + 1).unwrap_or(call.value());
    let ty = handles.type_of(argument(0))?;
    let (name, class, kind) = (op.name(), ty.class, ty.kind);
    require!(
        classes.contains(&class),
        ResourceClass,
        "{name} cannot take a resource of the class {class}"
    );
    require!(
        kinds.is_empty() || kinds.contains(&kind),
        ResourceKind,
        "{name} cannot take a {kind}"
    );
    if op.operand_names().get(1) == Some(&"sampler") {
        return sample(subject, call, &ty, &handles.type_of(argument(1))?);
    }
    match op {
        CBufferLoad => constants(&ty, argument(1), 1),
        CBufferLoadLegacy => constants(&ty, argument(1), 16),
        GetDimensions => size(call, kind, argument(1)),
        TextureLoad => texel(subject, call, &ty, argument(1)),
        TextureStore => stores::check_mask(call, kind),
        BufferLoad | RawBufferLoad | RawBufferVectorLoad => element(kind, argument(2)),
        BufferStore | RawBufferStore | RawBufferVectorStore => {
            element(kind, argument(2)).and_then(|()| stores::check_mask(call, kind))
        }
        _ => Ok(()),
    }
}

fn named<'ctx>(
    call: Call<'ctx>,
    start: &'static str,
) -> impl Iterator<Item = (usize, Value<'ctx>)> {
    call.each_operand()
        .filter(move |it| it.name().starts_with(start))
        .map(|it| it.get())
        .enumerate()
}

fn sample(
    subject: &Subject<'_, '_>,
    call: Call<'_>,
    texture: &ResourceType,
    sampler: &ResourceType,
) -> Checked {
    use ComponentType::*;
    let (op, kind) = (call.op(), texture.kind);
    let name = op.name();
    require!(
        sampler.class == ResourceClass::Sampler,
        ResourceClass,
        "the sampler of {name} has the class {}",
        sampler.class
    );
    let compares = op.operand_names().contains(&"compareValue");
    require!(
        compares == (sampler.sampler_type == SamplerType::Comparison)
            || (op == Op::CalculateLOD && subject.model >= 8),
        SamplerMode,
        "{name} {} a comparison sampler",
        if compares { "needs" } else { "cannot take" }
    );
    let [all, spatial, _] = kind.dimensions();
    let count = if op == Op::CalculateLOD { spatial } else { all };
    require!(
        named(call, "coord").all(|(index, value)| value.is_undef() == (index >= count)),
        Coordinates,
        "{name} on a {kind} takes {count} coordinates, and `undef` for the rest"
    );
    if op == Op::CalculateLOD {
        return Ok(());
    }
    let gathers = matches!(op, Op::TextureGather | Op::TextureGatherCmp);
    let element = texture.element_type.unwrap_or(Invalid);
    let can_filter = match element {
        F16 | F32 | SnormF16 | UnormF16 | SnormF32 | UnormF32 => true,
        I16 | U16 | I32 | U32 => subject.model >= 7 && !compares,
        _ => false,
    };
    require!(gathers || can_filter, ResourceKind, "{name} cannot take a texture of {element}");
    offsets(call, kind, gathers, gathers || subject.model >= 7)
}

fn offsets(call: Call<'_>, kind: ResourceKind, gathers: bool, may_vary: bool) -> Checked {
    let [.., count] = kind.dimensions();
    let has_any = named(call, "offset").next().is_some_and(|(_, first)| !first.is_undef());
    for (index, offset) in named(call, "offset") {
        // Sampling a cube has a first offset, which means nothing.
        let is_read = index < count || (index == 0 && !gathers);
        require!(
            if is_read { !has_any || !offset.is_undef() } else { offset.is_undef() },
            Coordinates,
            "a {kind} takes {count} offsets or none, and `undef` for the rest"
        );
        let is_small = || offset.as_u32().is_some_and(|offset| (-8..=7).contains(&(offset as i32)));
        require!(
            !(is_read && has_any) || may_vary || is_small(),
            OperandRange,
            "before shader model 6.7, an offset is a constant from -8 to 7"
        );
    }
    Ok(())
}

fn texel(
    subject: &Subject<'_, '_>,
    call: Call<'_>,
    ty: &ResourceType,
    level: Value<'_>,
) -> Checked {
    if ty.kind.is_multisampled() {
        require!(!level.is_undef(), Coordinates, "a load from a {} needs a sample index", ty.kind);
    } else if ty.class == Uav {
        require!(
            level.is_undef(),
            Coordinates,
            "a UAV has no mip levels, so that operand is `undef`"
        );
    }
    require!(
        ty.class != Uav || named(call, "offset").all(|(_, offset)| offset.is_undef()),
        Coordinates,
        "a load from a UAV has no offsets, so they are `undef`"
    );
    offsets(call, ty.kind, false, subject.model >= 7)
}

fn element(kind: ResourceKind, offset: Value<'_>) -> Checked {
    if kind == StructuredBuffer {
        require!(!offset.is_undef(), Coordinates, "a {kind} takes an offset after the index");
    } else {
        require!(offset.is_undef(), Coordinates, "a {kind} takes one coordinate, and then `undef`");
    }
    Ok(())
}

fn constants(ty: &ResourceType, index: Value<'_>, unit: i32) -> Checked {
    let Some(index) = index.as_u32() else { return Ok(()) };
    require!(
        ty.class == ResourceClass::CBuffer,
        ResourceClass,
        "a load of constants cannot take a resource of the class {}",
        ty.class
    );
    let (offset, size) = ((index as i32).wrapping_mul(unit), ty.cbuffer_size as i32);
    require!(
        size <= 0 || offset < size,
        CbufferBounds,
        "it reads at byte {offset} of a buffer of {size} bytes"
    );
    Ok(())
}

fn size(call: Call<'_>, kind: ResourceKind, level: Value<'_>) -> Checked {
    let is_buffer = BUFFERS.contains(&kind);
    require!(is_buffer || kind.dimensions()[0] > 0, ResourceKind, "a {kind} has no dimensions");
    require!(
        !is_buffer || level.is_undef(),
        Coordinates,
        "a buffer has no mip levels, so that operand is `undef`"
    );
    let defined: &[u32] = match kind {
        _ if is_buffer => &[0],
        Texture1D => &[0, 3],
        Texture1DArray | Texture2D | Texture2DMS | TextureCube => &[0, 1, 3],
        _ => &[0, 1, 2, 3],
    };
    let users = call.value().users().into_iter().filter_map(Value::as_instruction);
    let mut read =
        users.filter(|user| user.get_opcode() == ExtractValue).flat_map(|user| user.get_indices());
    require!(
        read.all(|field| defined.contains(&field)),
        UndefinedValue,
        "for a {kind}, only the fields {defined:?} of the result are defined"
    );
    Ok(())
}
