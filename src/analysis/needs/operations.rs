//! What each `dx.op` operation needs: flags, a shader model and a stage.

use std::ops::RangeInclusive;

use super::barrier::Barrier;
use super::requirements::{GROUPS, LIBRARY, NODE, Needs, RAY_GENERATION, Stages};
use crate::analysis::ShaderFlags;
use crate::dxil::Op::{self, *};
use crate::dxil::{Call, Stage};

type Opcodes = RangeInclusive<u32>;

const fn span(first: Op, last: Op) -> Opcodes {
    first as u32..=last as u32
}

const fn only(op: Op) -> Opcodes {
    span(op, op)
}

/// Operations of the shader model 6.10 preview, whose opcodes have the top bit set.
const fn preview(first: u32, last: u32) -> Opcodes {
    (1 << 31) + first..=(1 << 31) + last
}

const GROUP_WAVE_QUERIES: Opcodes = preview(1, 2);

/// The flags that an operation sets whatever its operands.
pub fn flags(opcode: u32) -> ShaderFlags {
    if GROUP_WAVE_QUERIES.contains(&opcode) {
        return ShaderFlags::WAVE_OPS | ShaderFlags::REQUIRES_GROUP;
    }
    let Some(op) = Op::from_repr(opcode) else { return ShaderFlags::empty() };
    match op {
        _ if (WaveIsFirstLane..=QuadOp).contains(&op) => ShaderFlags::WAVE_OPS,
        WaveAllBitCount | WavePrefixBitCount | QuadVote => ShaderFlags::WAVE_OPS,
        WaveMatch | WaveMultiPrefixOp | WaveMultiPrefixBitCount => ShaderFlags::WAVE_OPS,
        _ if (WriteSamplerFeedback..=WriteSamplerFeedbackGrad).contains(&op) => {
            ShaderFlags::SAMPLER_FEEDBACK
        }
        Sample | SampleBias | SampleCmp | SampleCmpBias | CalculateLOD => {
            ShaderFlags::USES_DERIVATIVES
        }
        DerivCoarseX | DerivCoarseY | DerivFineX | DerivFineY => ShaderFlags::USES_DERIVATIVES,
        CheckAccessFullyMapped => ShaderFlags::TILED_RESOURCES,
        Msad => ShaderFlags::MSAD,
        InnerCoverage => ShaderFlags::INNER_COVERAGE,
        ViewID => ShaderFlags::VIEW_ID,
        AttributeAtVertex => ShaderFlags::BARYCENTRICS,
        AllocateRayQuery | AllocateRayQuery2 | GeometryIndex => ShaderFlags::RAYTRACING_TIER_1_1,
        SampleCmpLevel | TextureGatherRaw => ShaderFlags::ADVANCED_TEXTURE_OPS,
        TextureStoreSample => ShaderFlags::ADVANCED_TEXTURE_OPS | ShaderFlags::WRITABLE_MSAA,
        StartVertexLocation | StartInstanceLocation => ShaderFlags::EXTENDED_COMMAND_INFO,
        _ => ShaderFlags::empty(),
    }
}

const PIXEL: Stages = Stages::of(&[Stage::Pixel]);
const QUADS: Stages = GROUPS.and(&[Stage::Library, Stage::Pixel]);
const PATCHES: Stages = Stages::of(&[Stage::Hull, Stage::Domain]);
const VIEWS: Stages = PATCHES.and(&[Stage::Vertex, Stage::Geometry, Stage::Pixel, Stage::Mesh]);
const HITS: Stages = LIBRARY.and(&[Stage::AnyHit, Stage::ClosestHit]);
const HIT_GROUPS: Stages = HITS.and(&[Stage::Intersection]);
const RAYS: Stages = HIT_GROUPS.and(&[Stage::Miss]);
const TRACERS: Stages = RAY_GENERATION.and(&[Stage::ClosestHit, Stage::Miss]);

/// The least shader model and the stages of each operation that is not allowed everywhere from
/// 6.0. The first match counts. What the linker can translate to an older model is not listed.
const LIMITS: &[(Opcodes, u32, Stages)] = &[
    (span(Sample, SampleBias), 0, QUADS),
    (only(SampleCmp), 0, QUADS),
    (span(RenderTargetGetSamplePosition, RenderTargetGetSampleCount), 0, PIXEL),
    (only(Discard), 0, PIXEL),
    (span(CalculateLOD, DerivFineY), 0, QUADS),
    (span(EvalSnapped, InnerCoverage), 0, PIXEL),
    (span(ThreadId, FlattenedThreadIdInGroup), 0, GROUPS),
    (span(EmitStream, GSInstanceID), 0, Stages::of(&[Stage::Geometry])),
    (span(LoadOutputControlPoint, LoadPatchConstant), 0, PATCHES),
    (only(DomainLocation), 0, Stages::of(&[Stage::Domain])),
    (span(StorePatchConstant, OutputControlPointID), 0, Stages::of(&[Stage::Hull])),
    (only(PrimitiveID), 0, PATCHES.and(&[Stage::Geometry])),
    (span(QuadReadLaneAt, QuadOp), 0, QUADS),
    (only(AttributeAtVertex), 1, PIXEL),
    (only(ViewID), 1, VIEWS),
    (span(InstanceID, HitKind), 3, HIT_GROUPS),
    (
        span(DispatchRaysIndex, DispatchRaysDimensions),
        3,
        Stages::RAY_TRACING.and(&[Stage::Library]),
    ),
    (span(ObjectRayOrigin, WorldToObject), 3, HIT_GROUPS),
    (span(RayFlags, RayTCurrent), 3, RAYS),
    (span(IgnoreHit, AcceptHitAndEndSearch), 3, Stages::of(&[Stage::AnyHit])),
    (only(TraceRay), 3, TRACERS),
    (only(ReportHit), 3, LIBRARY.and(&[Stage::Intersection])),
    (only(CallShader), 3, TRACERS.and(&[Stage::Callable])),
    (only(PrimitiveIndex), 3, HIT_GROUPS),
    (span(Dot2AddHalf, Dot4AddU8Packed), 4, Stages::ANY),
    (span(SetMeshOutputCounts, StorePrimitiveOutput), 5, Stages::of(&[Stage::Mesh])),
    (only(DispatchMesh), 5, Stages::of(&[Stage::Amplification])),
    (span(WriteSamplerFeedback, WriteSamplerFeedbackBias), 5, PIXEL.and(&[Stage::Library])),
    (only(GeometryIndex), 5, HIT_GROUPS),
    (span(WaveMatch, RayQuery_CommittedInstanceContributionToHitGroupIndex), 5, Stages::ANY),
    (span(CreateHandleFromHeap, IsHelperLane), 6, Stages::ANY),
    (only(QuadVote), 0, QUADS),
    (span(TextureGatherRaw, TextureStoreSample), 7, Stages::ANY),
    (span(AllocateNodeOutputRecords, FinishedCrossGroupSharing), 8, NODE),
    (only(BarrierByMemoryHandle), 8, Stages::ANY),
    (span(BarrierByNodeRecordHandle, GetRemainingRecursionLevels), 8, NODE),
    (only(SampleCmpGrad), 8, Stages::ANY),
    (only(SampleCmpBias), 8, QUADS),
    (span(StartVertexLocation, StartInstanceLocation), 8, Stages::of(&[Stage::Vertex])),
    (only(AllocateRayQuery2), 9, Stages::ANY),
    (only(MaybeReorderThread), 9, RAY_GENERATION),
    (span(HitObject_TraceRay, HitObject_Attributes), 9, TRACERS),
    (span(RawBufferVectorLoad, RawBufferVectorStore), 9, Stages::ANY),
    (GROUP_WAVE_QUERIES, 10, GROUPS),
    // Cluster ids and triangle positions, of the current hit and of a hit object.
    (preview(3, 3), 10, HITS),
    (preview(7, 7), 10, HITS),
    (preview(6, 6), 10, TRACERS),
    (preview(10, 10), 10, TRACERS),
    // Matrices that a wave or a group holds.
    (preview(11, 13), 10, Stages::of(&[Stage::Compute])),
    (preview(15, 21), 10, Stages::of(&[Stage::Compute])),
    (preview(23, 24), 10, Stages::of(&[Stage::Compute])),
    (preview(28, 28), 10, Stages::of(&[Stage::Compute])),
    (preview(0, u32::MAX >> 1), 10, Stages::ANY),
];

/// The least shader model and the stages of an operation, whatever its operands.
pub fn limits(opcode: u32) -> (u32, Stages) {
    let limit = LIMITS.iter().find(|(opcodes, ..)| opcodes.contains(&opcode));
    limit.map_or((0, Stages::ANY), |&(_, model, stages)| (model, stages))
}

/// The shader model and the stages that a call in a library needs. `types` are the flags for
/// the types that it takes and gives.
pub fn in_library(
    opcode: u32,
    call: Option<Call<'_>>,
    types: ShaderFlags,
    validator: (u32, u32),
) -> Needs {
    let (mut model, mut stages) = limits(opcode);
    if validator < (1, 8) && flags(opcode).contains(ShaderFlags::USES_DERIVATIVES) {
        stages &= LIBRARY.and(&[Stage::Pixel, Stage::Node]);
    }
    if validator < (1, 5) {
        if flags(opcode).contains(ShaderFlags::WAVE_OPS) {
            stages = Stages::known_to(validator);
        }
    } else if let Some(barrier) = call.and_then(Barrier::of) {
        let (barrier_model, barrier_stages) = barrier.limits();
        model = model.max(barrier_model);
        stages &= barrier_stages;
    } else {
        match call.map(Call::op) {
            Some(AtomicBinOp | AtomicCompareExchange) if types.contains(ShaderFlags::INT64) => {
                model = 6
            }
            Some(AnnotateHandle | CreateHandleFromBinding) if validator == (1, 6) => model = 6,
            _ => {}
        }
    }
    Needs { flags: ShaderFlags::empty(), model, stages }
}
