//! Operands that must be constant, defined, or within a range.

use inkwell::values::InstructionOpcode::ExtractValue;

use crate::analysis::validation::rule::{Checked, require};
use crate::dxil::Op::{self, *};
use crate::dxil::{Call, Operand, Operands};
use crate::llvm::Value;

/// An operand, and the largest constant that it may be.
type Bound = (&'static str, u64);

const ANY: u64 = u64::MAX;

/// The operands that must be constants.
fn enforced(op: Op) -> &'static [Bound] {
    match op {
        CreateHandle => &[("resourceClass", 3), ("rangeId", ANY)],
        BufferUpdateCounter => &[("inc", ANY)],
        Barrier => &[("barrierMode", ANY)],
        BarrierByMemoryType => &[("MemoryTypeFlags", ANY), ("SemanticFlags", ANY)],
        BarrierByMemoryHandle | BarrierByNodeRecordHandle => &[("SemanticFlags", ANY)],
        EmitStream | CutStream | EmitThenCutStream => &[("streamId", 3)],
        DomainLocation => &[("component", 2)],
        TextureStore | BufferStore => &[("mask", ANY)],
        RawBufferStore => &[("mask", ANY), ("alignment", ANY)],
        RawBufferLoad | RawBufferVectorLoad | RawBufferVectorStore => &[("alignment", ANY)],
        AllocateRayQuery => &[("constRayFlags", ANY)],
        AllocateRayQuery2 => &[("constRayFlags", ANY), ("constRayQueryFlags", ANY)],
        HitObject_ObjectToWorld3x4 | HitObject_WorldToObject3x4 => &[("row", 2), ("col", 3)],
        _ if (HitObject_WorldRayOrigin..=HitObject_ObjectRayDirection).contains(&op) => {
            &[("component", 2)]
        }
        _ => &[],
    }
}

/// The operands that the specification wants constant, and that Microsoft's validator overlooks.
fn specified(op: Op) -> &'static [Bound] {
    match op {
        ThreadId | GroupId | ThreadIdInGroup => &[("component", 2)],
        TextureGather | TextureGatherCmp => &[("channel", 3)],
        AtomicBinOp => &[("atomicOp", 8)],
        Barrier => &[("barrierMode", 15)],
        RawBufferLoad => &[("mask", 15)],
        WaveActiveOp => &[("op", 3), ("sop", 1)],
        WavePrefixOp => &[("op", 1), ("sop", 1)],
        WaveActiveBit | QuadOp => &[("op", 2)],
        QuadVote => &[("op", 1)],
        _ if (DispatchRaysIndex..=ObjectRayDirection).contains(&op) => &[("col", 2)],
        _ => &[],
    }
}

pub fn check(call: Call<'_>) -> Checked {
    within(call, enforced(call.op()))?;
    if (HitObject_TraceRay..=HitObject_Attributes).contains(&call.op()) {
        call.each_operand()
            .filter(|it| must_be_defined(call.op(), it.name()))
            .try_for_each(defined)?;
    }
    match call.operands() {
        Operands::Asin { value }
        | Operands::Acos { value }
        | Operands::Log { value }
        | Operands::DerivCoarseX { value }
        | Operands::DerivCoarseY { value }
        | Operands::DerivFineX { value }
        | Operands::DerivFineY { value } => require!(
            !value.get().as_f64().is_some_and(f64::is_infinite),
            OperandRange,
            "{} of infinity is undefined",
            call.op().name()
        ),
        Operands::SampleBias { bias, .. } | Operands::SampleCmpBias { bias, .. } => {
            let bias = bias.get().as_f64().unwrap_or(0.0) as f32;
            require!(
                bias.is_nan() || (-16.0..=15.99).contains(&bias),
                OperandRange,
                "the bias {bias} is not from -16 to 15.99"
            );
        }
        Operands::CheckAccessFullyMapped { status } => require!(
            is_status(status.get()),
            OperandRange,
            "the operand must be the last field of what a load or a sample returns"
        ),
        Operands::HitObject_LoadLocalRootTableConstant { offset, .. } => {
            require!(
                offset.get().as_u32().unwrap_or(0) % 4 == 0,
                OperandRange,
                "the offset is no multiple of 4"
            );
        }
        Operands::RawBufferVectorStore { value0, .. } => defined(value0)?,
        _ => {}
    }
    Ok(())
}

pub fn doubt(call: Call<'_>) -> Checked {
    within(call, specified(call.op()))
}

fn within(call: Call<'_>, bounds: &[Bound]) -> Checked {
    for &(name, most) in bounds {
        let operand = call.each_operand().find(|operand| operand.name() == name);
        let value = operand.and_then(|operand| operand.get().as_u64());
        let op = call.op().name();
        require!(value.is_some(), ConstantOperand, "the `{name}` of {op} must be a constant");
        require!(
            value <= Some(most),
            OperandRange,
            "the `{name}` of {op} must be from 0 to {most}"
        );
    }
    Ok(())
}

fn must_be_defined(op: Op, operand: &str) -> bool {
    match op {
        HitObject_MakeMiss => matches!(operand, "RayFlags" | "MissShaderIndex"),
        MaybeReorderThread => operand != "coherenceHint",
        HitObject_Attributes => false,
        _ => true,
    }
}

fn defined(operand: Operand<'_>) -> Checked {
    require!(!operand.get().is_undef(), UndefinedValue, "the `{}` is `undef`", operand.name());
    Ok(())
}

fn is_status(value: Value<'_>) -> bool {
    let extraction = value.as_instruction().filter(|it| it.get_opcode() == ExtractValue);
    extraction.zip(value.operand(0)).is_some_and(|(extraction, result)| {
        result.ty().struct_name().is_some_and(|name| name.starts_with("dx.types.ResRet."))
            && extraction
                .get_indices()
                .iter()
                .map(|&it| u64::from(it) + 1)
                .eq([result.ty().element_count()])
    })
}

#[test]
fn the_tables_name_real_operands() {
    for op in (0..1000).filter_map(Op::from_repr) {
        for (name, _) in enforced(op).iter().chain(specified(op)) {
            assert!(op.operand_names().contains(name), "{op:?} has no {name}");
        }
    }
}
