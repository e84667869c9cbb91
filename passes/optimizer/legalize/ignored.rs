//! The validator wants `undef` for just those operands that an operation ignores. To LLVM, `undef`
//! may be any value, so it fills one in where it merges two calls.

use crate::dxil::resources::{ResourceClass, ResourceKind, ResourceMap, ResourceType};
use crate::dxil::{Call, Op};

pub fn mend<'ctx>(call: Call<'ctx>, resources: &ResourceMap<'ctx>) {
    let Some(ty) = call.arguments().next().and_then(|it| resources.type_of(it)) else { return };
    for operand in call.each_operand() {
        let value = operand.get();
        match is_read(call, &ty, operand.name()) {
            Some(true) if value.is_undef() => operand.set(value.ty().zero()),
            Some(false) if !value.is_undef() => operand.set(value.ty().undef()),
            _ => {}
        }
    }
}

/// `None` where the validator does not mind.
fn is_read(call: Call<'_>, ty: &ResourceType, operand: &str) -> Option<bool> {
    use Op::*;
    let (op, kind) = (call.op(), ty.kind);
    let named = |name| call.each_operand().find(|it| it.name() == name).map(|it| it.get());
    let place = |start| operand.strip_prefix(start)?.parse::<usize>().ok();
    let samples = op.operand_names().get(1) == Some(&"sampler");
    let [coordinates, spatial, offsets] = kind.dimensions();
    let is_written = ty.class == ResourceClass::Uav;
    match (op, operand) {
        (
            BufferLoad | BufferStore | RawBufferLoad | RawBufferStore,
            "wot" | "coord1" | "elementOffset",
        ) => Some(kind == ResourceKind::StructuredBuffer),
        (BufferStore | RawBufferStore | TextureStore, _) => {
            let lane = place("value")?;
            Some(named("mask")?.as_u32()? >> lane & 1 == 1)
        }
        (GetDimensions, "mipLevel") => (coordinates == 0).then_some(false),
        (TextureLoad, "mipLevelOrSampleCount") if kind.is_multisampled() => Some(true),
        (TextureLoad, "mipLevelOrSampleCount") => is_written.then_some(false),
        (CalculateLOD, _) => Some(place("coord")? < spatial),
        (TextureGatherRaw, _) => None,
        _ if samples && operand.starts_with("coord") => Some(place("coord")? < coordinates),
        (TextureLoad, _) if is_written => place("offset").map(|_| false),
        // The first offset says whether there are any, even for a cube.
        _ if samples || op == TextureLoad => {
            let axis = place("offset").filter(|&it| it > 0)?;
            (axis >= offsets || !named("offset0")?.is_undef()).then_some(axis < offsets)
        }
        _ => None,
    }
}
