//! Mends operands that the validator rejects, and that folding can bring about.

use std::ops::RangeInclusive;

use inkwell::values::InstructionOpcode::*;
use rustc_hash::FxHashMap;

use super::ignored;
use crate::Result;
use crate::dxil::resources::{ResourceKind, ResourceMap};
use crate::dxil::{Call, EntryPoint, Operand, Operands, Shader, SignatureElement};
use crate::llvm::{self, Value};
use crate::passes::optimizer::emit::{Emitter, operand};
use crate::passes::optimizer::undefined::{define_operands, index_out_of_range};

const BIASES: RangeInclusive<f32> = -16.0..=15.99;

pub fn mend(shader: &Shader<'_>) -> Result<()> {
    let emitter = Emitter::new(shader);
    let resources = ResourceMap::of(shader)?;
    let entries = shader.entry_points()?;
    let entry_of: FxHashMap<_, _> = entries
        .iter()
        .flat_map(|entry| entry.functions().into_iter().map(move |it| (it, entry)))
        .collect();
    for function in shader.module().get_functions() {
        for instruction in Vec::from_iter(llvm::instructions(function)) {
            define_operands(instruction);
            Call::of(instruction).inspect(|&call| ignored::mend(call, &resources));
            let rejected = || match Call::of(instruction) {
                Some(call) => rejected_argument(call, &resources, entry_of.get(&function).copied())
                    .or_else(|| offset_out_of_range(call))
                    .map(Operand::position),
                None => rejected_operand(instruction),
            };
            while let Some(index) = rejected() {
                disguise(emitter.before(instruction), instruction, index)?;
            }
        }
    }
    Ok(())
}

/// Computes a constant at run time, so that the shader does just what it did before folding.
/// Such code is often dead: a guarded iteration of an unrolled loop, say.
fn disguise<'ctx>(emitter: &Emitter<'ctx>, instruction: Value<'ctx>, index: u32) -> Result<()> {
    let constant = operand(instruction, index)?;
    let (ty, addition) = (constant.ty(), if constant.as_f64().is_some() { FAdd } else { Add });
    let sum = emitter.unfolded(ty, |any| emitter.binary(addition, any, ty.zero()))?;
    sum.set_operand(0, constant);
    instruction.set_operand(index, sum);
    Ok(())
}

fn rejected_operand(instruction: Value<'_>) -> Option<u32> {
    match instruction.opcode()? {
        UDiv | SDiv => (instruction.operand(1)?.as_u64()? == 0).then_some(1),
        GetElementPtr if instruction.operands().skip(1).all(Value::is_constant) => {
            index_out_of_range(instruction)
        }
        _ => None,
    }
}

fn rejected_argument<'ctx>(
    call: Call<'ctx>,
    resources: &ResourceMap<'ctx>,
    entry: Option<&EntryPoint<'ctx>>,
) -> Option<Operand<'ctx>> {
    use Operands::*;
    let row_beyond = |elements: &[SignatureElement]| {
        let (element, row) = call.each_operand().next().zip(call.each_operand().nth(1))?;
        at_least(row, elements.get(element.get().as_u32()? as usize)?.rows)
    };
    let buffer_size = |handle: Operand<'ctx>| {
        let ty = resources.type_of(handle.get()).filter(|it| it.kind == ResourceKind::CBuffer)?;
        Some(ty.cbuffer_size).filter(|&size| size != 0)
    };
    match call.operands() {
        Asin { value }
        | Acos { value }
        | Log { value }
        | DerivCoarseX { value }
        | DerivCoarseY { value }
        | DerivFineX { value }
        | DerivFineY { value } => value.get().as_f64()?.is_infinite().then_some(value),
        SampleBias { bias, .. }
        | SampleCmpBias { bias, .. }
        | WriteSamplerFeedbackBias { bias, .. } => {
            (!BIASES.contains(&(bias.get().as_f64()? as f32))).then_some(bias)
        }
        QuadReadLaneAt { quadLane, .. } => at_least(quadLane, 4),
        HitObject_LoadLocalRootTableConstant { offset, .. } => {
            (offset.get().as_u64()? % 4 != 0).then_some(offset)
        }
        CreateHandle { index, .. } | CreateHandleFromBinding { index, .. } => {
            let binding = resources.resources_of(call.value()).next()?.binding?;
            let registers = binding.lower_bound..=binding.upper_bound();
            (!registers.contains(&index.get().as_u32()?)).then_some(index)
        }
        CBufferLoad { handle, byteOffset, .. } => at_least(byteOffset, buffer_size(handle)?),
        CBufferLoadLegacy { handle, regIndex } => {
            at_least(regIndex, buffer_size(handle)?.div_ceil(16))
        }
        LoadInput { gsVertexAxis, .. } => row_beyond(&entry?.inputs)
            .or_else(|| at_least(gsVertexAxis, entry?.input_vertex_count()?)),
        EvalSnapped { .. }
        | EvalSampleIndex { .. }
        | EvalCentroid { .. }
        | AttributeAtVertex { .. } => row_beyond(&entry?.inputs),
        StoreOutput { .. } | StoreVertexOutput { .. } | LoadOutputControlPoint { .. } => {
            row_beyond(&entry?.outputs)
        }
        StorePatchConstant { .. } | LoadPatchConstant { .. } | StorePrimitiveOutput { .. } => {
            row_beyond(&entry?.patch_constants)
        }
        _ => None,
    }
}

/// A texel offset that DXC would not take as a literal. Only its low bits count when it varies.
fn offset_out_of_range(call: Call<'_>) -> Option<Operand<'_>> {
    let limit = match call.op().name() {
        name if name.starts_with("TextureGather") => 32,
        name if name.starts_with("Sample") || name == "TextureLoad" => 8,
        _ => return None,
    };
    let is_beyond = |number: u32| !(-limit..limit).contains(&number.cast_signed());
    let mut offsets = call.each_operand().filter(|it| it.name().starts_with("offset"));
    offsets.find(|it| it.get().as_u32().is_some_and(is_beyond))
}

fn at_least(operand: Operand<'_>, limit: u32) -> Option<Operand<'_>> {
    (operand.get().as_u64()? >= limit.into()).then_some(operand)
}
