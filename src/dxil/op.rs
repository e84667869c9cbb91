//! The `dx.op` operations: opcode, function family, effects and operand names.

use super::Operand;
use crate::llvm::{Effects, Value};

macro_rules! operations {
    ($($opcode:literal $name:ident $family:ident $effects:ident ($($operand:ident)*))*) => {
        /// A DXIL operation, as of shader model 6.9.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::FromRepr, strum::IntoStaticStr)]
        #[repr(u32)]
        #[non_exhaustive]
        // The names are the specification's.
        #[allow(non_camel_case_types)]
        pub enum Op {
            $(
                #[doc = concat!("`dx.op.", stringify!($family), "(", $opcode, $(", ", stringify!($operand),)* ")`")]
                $name = $opcode,
            )*
        }

        impl Op {
            /// What follows `dx.op.` in the name of the function that performs it.
            pub fn family(self) -> &'static str {
                match self { $(Self::$name => stringify!($family),)* }
            }

            /// The effects that its function is declared with.
            pub fn effects(self) -> Effects {
                match self { $(Self::$name => Effects::$effects,)* }
            }

            /// The names of the operands that follow the opcode.
            pub fn operand_names(self) -> &'static [&'static str] {
                match self { $(Self::$name => &[$(stringify!($operand)),*],)* }
            }
        }

        /// A call's operands, under the specification's names, so that a typo does not compile.
        ///
        /// ```
        /// # use dxil_opt::dxil::{Call, Operands};
        /// fn is_biased_by_a_constant(call: Call<'_>) -> bool {
        ///     match call.operands() {
        ///         Operands::SampleBias { bias, .. } | Operands::SampleCmpBias { bias, .. } => {
        ///             bias.get().is_constant()
        ///         }
        ///         _ => false,
        ///     }
        /// }
        /// ```
        #[derive(Clone, Copy, Debug)]
        #[non_exhaustive]
        #[allow(non_camel_case_types, non_snake_case, missing_docs)]
        pub enum Operands<'ctx> {
            $($name { $($operand: Operand<'ctx>,)* },)*
        }

        impl<'ctx> Operands<'ctx> {
            pub(super) fn of(call: Value<'ctx>, op: Op) -> Self {
                let mut position = 0;
                let mut next = |name| {
                    position += 1;
                    Operand::new(call, position, name)
                };
                match op {
                    $(Op::$name => Self::$name { $($operand: next(stringify!($operand)),)* },)*
                }
            }
        }
    };
}

impl Op {
    /// The name in the specification.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

operations! {
    0 TempRegLoad tempRegLoad Reads (index)
    1 TempRegStore tempRegStore Writes (index value)
    2 MinPrecXRegLoad minPrecXRegLoad Reads (regIndex index component)
    3 MinPrecXRegStore minPrecXRegStore Writes (regIndex index component value)
    4 LoadInput loadInput Pure (inputSigId rowIndex colIndex gsVertexAxis)
    5 StoreOutput storeOutput Writes (outputSigId rowIndex colIndex value)
    6 FAbs unary Pure (value)
    7 Saturate unary Pure (value)
    8 IsNaN isSpecialFloat Pure (value)
    9 IsInf isSpecialFloat Pure (value)
    10 IsFinite isSpecialFloat Pure (value)
    11 IsNormal isSpecialFloat Pure (value)
    12 Cos unary Pure (value)
    13 Sin unary Pure (value)
    14 Tan unary Pure (value)
    15 Acos unary Pure (value)
    16 Asin unary Pure (value)
    17 Atan unary Pure (value)
    18 Hcos unary Pure (value)
    19 Hsin unary Pure (value)
    20 Htan unary Pure (value)
    21 Exp unary Pure (value)
    22 Frc unary Pure (value)
    23 Log unary Pure (value)
    24 Sqrt unary Pure (value)
    25 Rsqrt unary Pure (value)
    26 Round_ne unary Pure (value)
    27 Round_ni unary Pure (value)
    28 Round_pi unary Pure (value)
    29 Round_z unary Pure (value)
    30 Bfrev unary Pure (value)
    31 Countbits unaryBits Pure (value)
    32 FirstbitLo unaryBits Pure (value)
    33 FirstbitHi unaryBits Pure (value)
    34 FirstbitSHi unaryBits Pure (value)
    35 FMax binary Pure (a b)
    36 FMin binary Pure (a b)
    37 IMax binary Pure (a b)
    38 IMin binary Pure (a b)
    39 UMax binary Pure (a b)
    40 UMin binary Pure (a b)
    41 IMul binaryWithTwoOuts Pure (a b)
    42 UMul binaryWithTwoOuts Pure (a b)
    43 UDiv binaryWithTwoOuts Pure (a b)
    44 UAddc binaryWithCarryOrBorrow Pure (a b)
    45 USubb binaryWithCarryOrBorrow Pure (a b)
    46 FMad tertiary Pure (a b c)
    47 Fma tertiary Pure (a b c)
    48 IMad tertiary Pure (a b c)
    49 UMad tertiary Pure (a b c)
    50 Msad tertiary Pure (a b c)
    51 Ibfe tertiary Pure (a b c)
    52 Ubfe tertiary Pure (a b c)
    53 Bfi quaternary Pure (width offset value replacedValue)
    54 Dot2 dot2 Pure (ax ay bx by)
    55 Dot3 dot3 Pure (ax ay az bx by bz)
    56 Dot4 dot4 Pure (ax ay az aw bx by bz bw)
    57 CreateHandle createHandle Reads (resourceClass rangeId index nonUniformIndex)
    58 CBufferLoad cbufferLoad Reads (handle byteOffset alignment)
    59 CBufferLoadLegacy cbufferLoadLegacy Reads (handle regIndex)
    60 Sample sample Reads (srv sampler coord0 coord1 coord2 coord3 offset0 offset1 offset2 clamp)
    61 SampleBias sampleBias Reads (srv sampler coord0 coord1 coord2 coord3 offset0 offset1 offset2 bias clamp)
    62 SampleLevel sampleLevel Reads (srv sampler coord0 coord1 coord2 coord3 offset0 offset1 offset2 LOD)
    63 SampleGrad sampleGrad Reads (srv sampler coord0 coord1 coord2 coord3 offset0 offset1 offset2 ddx0 ddx1 ddx2 ddy0 ddy1 ddy2 clamp)
    64 SampleCmp sampleCmp Reads (srv sampler coord0 coord1 coord2 coord3 offset0 offset1 offset2 compareValue clamp)
    65 SampleCmpLevelZero sampleCmpLevelZero Reads (srv sampler coord0 coord1 coord2 coord3 offset0 offset1 offset2 compareValue)
    66 TextureLoad textureLoad Reads (srv mipLevelOrSampleCount coord0 coord1 coord2 offset0 offset1 offset2)
    67 TextureStore textureStore Writes (srv coord0 coord1 coord2 value0 value1 value2 value3 mask)
    68 BufferLoad bufferLoad Reads (srv index wot)
    69 BufferStore bufferStore Writes (uav coord0 coord1 value0 value1 value2 value3 mask)
    70 BufferUpdateCounter bufferUpdateCounter Writes (uav inc)
    71 CheckAccessFullyMapped checkAccessFullyMapped Reads (status)
    72 GetDimensions getDimensions Reads (handle mipLevel)
    73 TextureGather textureGather Reads (srv sampler coord0 coord1 coord2 coord3 offset0 offset1 channel)
    74 TextureGatherCmp textureGatherCmp Reads (srv sampler coord0 coord1 coord2 coord3 offset0 offset1 channel compareValue)
    75 Texture2DMSGetSamplePosition texture2DMSGetSamplePosition Reads (srv index)
    76 RenderTargetGetSamplePosition renderTargetGetSamplePosition Reads (index)
    77 RenderTargetGetSampleCount renderTargetGetSampleCount Reads ()
    78 AtomicBinOp atomicBinOp Writes (handle atomicOp offset0 offset1 offset2 newValue)
    79 AtomicCompareExchange atomicCompareExchange Writes (handle offset0 offset1 offset2 compareValue newValue)
    80 Barrier barrier Barrier (barrierMode)
    81 CalculateLOD calculateLOD Reads (handle sampler coord0 coord1 coord2 clamped)
    82 Discard discard Writes (condition)
    83 DerivCoarseX unary Pure (value)
    84 DerivCoarseY unary Pure (value)
    85 DerivFineX unary Pure (value)
    86 DerivFineY unary Pure (value)
    87 EvalSnapped evalSnapped Pure (inputSigId inputRowIndex inputColIndex offsetX offsetY)
    88 EvalSampleIndex evalSampleIndex Pure (inputSigId inputRowIndex inputColIndex sampleIndex)
    89 EvalCentroid evalCentroid Pure (inputSigId inputRowIndex inputColIndex)
    90 SampleIndex sampleIndex Pure ()
    91 Coverage coverage Pure ()
    92 InnerCoverage innerCoverage Pure ()
    93 ThreadId threadId Pure (component)
    94 GroupId groupId Pure (component)
    95 ThreadIdInGroup threadIdInGroup Pure (component)
    96 FlattenedThreadIdInGroup flattenedThreadIdInGroup Pure ()
    97 EmitStream emitStream Writes (streamId)
    98 CutStream cutStream Writes (streamId)
    99 EmitThenCutStream emitThenCutStream Writes (streamId)
    100 GSInstanceID gsInstanceID Pure ()
    101 MakeDouble makeDouble Pure (lo hi)
    102 SplitDouble splitDouble Pure (value)
    103 LoadOutputControlPoint loadOutputControlPoint Pure (inputSigId row col index)
    104 LoadPatchConstant loadPatchConstant Pure (inputSigId row col)
    105 DomainLocation domainLocation Pure (component)
    106 StorePatchConstant storePatchConstant Writes (outputSigID row col value)
    107 OutputControlPointID outputControlPointID Pure ()
    108 PrimitiveID primitiveID Pure ()
    109 CycleCounterLegacy cycleCounterLegacy Writes ()
    110 WaveIsFirstLane waveIsFirstLane Writes ()
    111 WaveGetLaneIndex waveGetLaneIndex Reads ()
    112 WaveGetLaneCount waveGetLaneCount Pure ()
    113 WaveAnyTrue waveAnyTrue Writes (cond)
    114 WaveAllTrue waveAllTrue Writes (cond)
    115 WaveActiveAllEqual waveActiveAllEqual Writes (value)
    116 WaveActiveBallot waveActiveBallot Writes (cond)
    117 WaveReadLaneAt waveReadLaneAt Writes (value lane)
    118 WaveReadLaneFirst waveReadLaneFirst Writes (value)
    119 WaveActiveOp waveActiveOp Writes (value op sop)
    120 WaveActiveBit waveActiveBit Writes (value op)
    121 WavePrefixOp wavePrefixOp Writes (value op sop)
    122 QuadReadLaneAt quadReadLaneAt Writes (value quadLane)
    123 QuadOp quadOp Writes (value op)
    124 BitcastI16toF16 bitcastI16toF16 Pure (value)
    125 BitcastF16toI16 bitcastF16toI16 Pure (value)
    126 BitcastI32toF32 bitcastI32toF32 Pure (value)
    127 BitcastF32toI32 bitcastF32toI32 Pure (value)
    128 BitcastI64toF64 bitcastI64toF64 Pure (value)
    129 BitcastF64toI64 bitcastF64toI64 Pure (value)
    130 LegacyF32ToF16 legacyF32ToF16 Pure (value)
    131 LegacyF16ToF32 legacyF16ToF32 Pure (value)
    132 LegacyDoubleToFloat legacyDoubleToFloat Pure (value)
    133 LegacyDoubleToSInt32 legacyDoubleToSInt32 Pure (value)
    134 LegacyDoubleToUInt32 legacyDoubleToUInt32 Pure (value)
    135 WaveAllBitCount waveAllOp Writes (value)
    136 WavePrefixBitCount wavePrefixOp Writes (value)
    137 AttributeAtVertex attributeAtVertex Pure (inputSigId inputRowIndex inputColIndex VertexID)
    138 ViewID viewID Pure ()
    139 RawBufferLoad rawBufferLoad Reads (srv index elementOffset mask alignment)
    140 RawBufferStore rawBufferStore Writes (uav index elementOffset value0 value1 value2 value3 mask alignment)
    141 InstanceID instanceID Pure ()
    142 InstanceIndex instanceIndex Pure ()
    143 HitKind hitKind Pure ()
    144 RayFlags rayFlags Pure ()
    145 DispatchRaysIndex dispatchRaysIndex Pure (col)
    146 DispatchRaysDimensions dispatchRaysDimensions Pure (col)
    147 WorldRayOrigin worldRayOrigin Pure (col)
    148 WorldRayDirection worldRayDirection Pure (col)
    149 ObjectRayOrigin objectRayOrigin Pure (col)
    150 ObjectRayDirection objectRayDirection Pure (col)
    151 ObjectToWorld objectToWorld Pure (row col)
    152 WorldToObject worldToObject Pure (row col)
    153 RayTMin rayTMin Pure ()
    154 RayTCurrent rayTCurrent Reads ()
    155 IgnoreHit ignoreHit Writes ()
    156 AcceptHitAndEndSearch acceptHitAndEndSearch Writes ()
    157 TraceRay traceRay Writes (AccelerationStructure RayFlags InstanceInclusionMask RayContributionToHitGroupIndex MultiplierForGeometryContributionToShaderIndex MissShaderIndex Origin_X Origin_Y Origin_Z TMin Direction_X Direction_Y Direction_Z TMax payload)
    158 ReportHit reportHit Writes (THit HitKind Attributes)
    159 CallShader callShader Writes (ShaderIndex Parameter)
    160 CreateHandleForLib createHandleForLib Reads (Resource)
    161 PrimitiveIndex primitiveIndex Pure ()
    162 Dot2AddHalf dot2AddHalf Pure (acc ax ay bx by)
    163 Dot4AddI8Packed dot4AddPacked Pure (acc a b)
    164 Dot4AddU8Packed dot4AddPacked Pure (acc a b)
    165 WaveMatch waveMatch Writes (value)
    166 WaveMultiPrefixOp waveMultiPrefixOp Writes (value mask0 mask1 mask2 mask3 op sop)
    167 WaveMultiPrefixBitCount waveMultiPrefixBitCount Writes (value mask0 mask1 mask2 mask3)
    168 SetMeshOutputCounts setMeshOutputCounts Writes (numVertices numPrimitives)
    169 EmitIndices emitIndices Writes (PrimitiveIndex VertexIndex0 VertexIndex1 VertexIndex2)
    170 GetMeshPayload getMeshPayload Reads ()
    171 StoreVertexOutput storeVertexOutput Writes (outputSigId rowIndex colIndex value vertexIndex)
    172 StorePrimitiveOutput storePrimitiveOutput Writes (outputSigId rowIndex colIndex value primitiveIndex)
    173 DispatchMesh dispatchMesh Writes (threadGroupCountX threadGroupCountY threadGroupCountZ payload)
    174 WriteSamplerFeedback writeSamplerFeedback Writes (feedbackTex sampledTex sampler c0 c1 c2 c3 clamp)
    175 WriteSamplerFeedbackBias writeSamplerFeedbackBias Writes (feedbackTex sampledTex sampler c0 c1 c2 c3 bias clamp)
    176 WriteSamplerFeedbackLevel writeSamplerFeedbackLevel Writes (feedbackTex sampledTex sampler c0 c1 c2 c3 lod)
    177 WriteSamplerFeedbackGrad writeSamplerFeedbackGrad Writes (feedbackTex sampledTex sampler c0 c1 c2 c3 ddx0 ddx1 ddx2 ddy0 ddy1 ddy2 clamp)
    178 AllocateRayQuery allocateRayQuery Writes (constRayFlags)
    179 RayQuery_TraceRayInline rayQuery_TraceRayInline Writes (rayQueryHandle accelerationStructure rayFlags instanceInclusionMask origin_X origin_Y origin_Z tMin direction_X direction_Y direction_Z tMax)
    180 RayQuery_Proceed rayQuery_Proceed Writes (rayQueryHandle)
    181 RayQuery_Abort rayQuery_Abort Writes (rayQueryHandle)
    182 RayQuery_CommitNonOpaqueTriangleHit rayQuery_CommitNonOpaqueTriangleHit Writes (rayQueryHandle)
    183 RayQuery_CommitProceduralPrimitiveHit rayQuery_CommitProceduralPrimitiveHit Writes (rayQueryHandle t)
    184 RayQuery_CommittedStatus rayQuery_StateScalar Reads (rayQueryHandle)
    185 RayQuery_CandidateType rayQuery_StateScalar Reads (rayQueryHandle)
    186 RayQuery_CandidateObjectToWorld3x4 rayQuery_StateMatrix Reads (rayQueryHandle row col)
    187 RayQuery_CandidateWorldToObject3x4 rayQuery_StateMatrix Reads (rayQueryHandle row col)
    188 RayQuery_CommittedObjectToWorld3x4 rayQuery_StateMatrix Reads (rayQueryHandle row col)
    189 RayQuery_CommittedWorldToObject3x4 rayQuery_StateMatrix Reads (rayQueryHandle row col)
    190 RayQuery_CandidateProceduralPrimitiveNonOpaque rayQuery_StateScalar Reads (rayQueryHandle)
    191 RayQuery_CandidateTriangleFrontFace rayQuery_StateScalar Reads (rayQueryHandle)
    192 RayQuery_CommittedTriangleFrontFace rayQuery_StateScalar Reads (rayQueryHandle)
    193 RayQuery_CandidateTriangleBarycentrics rayQuery_StateVector Reads (rayQueryHandle component)
    194 RayQuery_CommittedTriangleBarycentrics rayQuery_StateVector Reads (rayQueryHandle component)
    195 RayQuery_RayFlags rayQuery_StateScalar Reads (rayQueryHandle)
    196 RayQuery_WorldRayOrigin rayQuery_StateVector Reads (rayQueryHandle component)
    197 RayQuery_WorldRayDirection rayQuery_StateVector Reads (rayQueryHandle component)
    198 RayQuery_RayTMin rayQuery_StateScalar Reads (rayQueryHandle)
    199 RayQuery_CandidateTriangleRayT rayQuery_StateScalar Reads (rayQueryHandle)
    200 RayQuery_CommittedRayT rayQuery_StateScalar Reads (rayQueryHandle)
    201 RayQuery_CandidateInstanceIndex rayQuery_StateScalar Reads (rayQueryHandle)
    202 RayQuery_CandidateInstanceID rayQuery_StateScalar Reads (rayQueryHandle)
    203 RayQuery_CandidateGeometryIndex rayQuery_StateScalar Reads (rayQueryHandle)
    204 RayQuery_CandidatePrimitiveIndex rayQuery_StateScalar Reads (rayQueryHandle)
    205 RayQuery_CandidateObjectRayOrigin rayQuery_StateVector Reads (rayQueryHandle component)
    206 RayQuery_CandidateObjectRayDirection rayQuery_StateVector Reads (rayQueryHandle component)
    207 RayQuery_CommittedInstanceIndex rayQuery_StateScalar Reads (rayQueryHandle)
    208 RayQuery_CommittedInstanceID rayQuery_StateScalar Reads (rayQueryHandle)
    209 RayQuery_CommittedGeometryIndex rayQuery_StateScalar Reads (rayQueryHandle)
    210 RayQuery_CommittedPrimitiveIndex rayQuery_StateScalar Reads (rayQueryHandle)
    211 RayQuery_CommittedObjectRayOrigin rayQuery_StateVector Reads (rayQueryHandle component)
    212 RayQuery_CommittedObjectRayDirection rayQuery_StateVector Reads (rayQueryHandle component)
    213 GeometryIndex geometryIndex Pure ()
    214 RayQuery_CandidateInstanceContributionToHitGroupIndex rayQuery_StateScalar Reads (rayQueryHandle)
    215 RayQuery_CommittedInstanceContributionToHitGroupIndex rayQuery_StateScalar Reads (rayQueryHandle)
    216 AnnotateHandle annotateHandle Pure (res props)
    217 CreateHandleFromBinding createHandleFromBinding Pure (bind index nonUniformIndex)
    218 CreateHandleFromHeap createHandleFromHeap Pure (index samplerHeap nonUniformIndex)
    219 Unpack4x8 unpack4x8 Pure (unpackMode pk)
    220 Pack4x8 pack4x8 Pure (packMode x y z w)
    221 IsHelperLane isHelperLane Reads ()
    222 QuadVote quadVote Writes (cond op)
    223 TextureGatherRaw textureGatherRaw Reads (srv sampler coord0 coord1 coord2 coord3 offset0 offset1)
    224 SampleCmpLevel sampleCmpLevel Reads (srv sampler coord0 coord1 coord2 coord3 offset0 offset1 offset2 compareValue lod)
    225 TextureStoreSample textureStoreSample Writes (srv coord0 coord1 coord2 value0 value1 value2 value3 mask sampleIdx)
    238 AllocateNodeOutputRecords allocateNodeOutputRecords Writes (output numRecords perThread)
    239 GetNodeRecordPtr getNodeRecordPtr Pure (recordhandle arrayIndex)
    240 IncrementOutputCount incrementOutputCount Writes (output count perThread)
    241 OutputComplete outputComplete Writes (output)
    242 GetInputRecordCount getInputRecordCount Reads (input)
    243 FinishedCrossGroupSharing finishedCrossGroupSharing Writes (input)
    244 BarrierByMemoryType barrierByMemoryType Barrier (MemoryTypeFlags SemanticFlags)
    245 BarrierByMemoryHandle barrierByMemoryHandle Barrier (object SemanticFlags)
    246 BarrierByNodeRecordHandle barrierByNodeRecordHandle Barrier (object SemanticFlags)
    247 CreateNodeOutputHandle createNodeOutputHandle Pure (MetadataIdx)
    248 IndexNodeHandle indexNodeHandle Pure (NodeOutputHandle ArrayIndex)
    249 AnnotateNodeHandle annotateNodeHandle Pure (node props)
    250 CreateNodeInputRecordHandle createNodeInputRecordHandle Pure (MetadataIdx)
    251 AnnotateNodeRecordHandle annotateNodeRecordHandle Pure (noderecord props)
    252 NodeOutputIsValid nodeOutputIsValid Reads (output)
    253 GetRemainingRecursionLevels getRemainingRecursionLevels Reads ()
    254 SampleCmpGrad sampleCmpGrad Reads (srv sampler coord0 coord1 coord2 coord3 offset0 offset1 offset2 compareValue ddx0 ddx1 ddx2 ddy0 ddy1 ddy2 clamp)
    255 SampleCmpBias sampleCmpBias Reads (srv sampler coord0 coord1 coord2 coord3 offset0 offset1 offset2 compareValue bias clamp)
    256 StartVertexLocation startVertexLocation Pure ()
    257 StartInstanceLocation startInstanceLocation Pure ()
    258 AllocateRayQuery2 allocateRayQuery2 Writes (constRayFlags constRayQueryFlags)
    262 HitObject_TraceRay hitObject_TraceRay Writes (accelerationStructure rayFlags instanceInclusionMask rayContributionToHitGroupIndex multiplierForGeometryContributionToHitGroupIndex missShaderIndex Origin_X Origin_Y Origin_Z TMin Direction_X Direction_Y Direction_Z TMax payload)
    263 HitObject_FromRayQuery hitObject_FromRayQuery Reads (rayQueryHandle)
    264 HitObject_FromRayQueryWithAttrs hitObject_FromRayQueryWithAttrs Reads (rayQueryHandle HitKind CommittedAttribs)
    265 HitObject_MakeMiss hitObject_MakeMiss Pure (RayFlags MissShaderIndex Origin_X Origin_Y Origin_Z TMin Direction_X Direction_Y Direction_Z TMax)
    266 HitObject_MakeNop hitObject_MakeNop Pure ()
    267 HitObject_Invoke hitObject_Invoke Writes (hitObject payload)
    268 MaybeReorderThread maybeReorderThread Writes (hitObject coherenceHint numCoherenceHintBitsFromLSB)
    269 HitObject_IsMiss hitObject_StateScalar Pure (hitObject)
    270 HitObject_IsHit hitObject_StateScalar Pure (hitObject)
    271 HitObject_IsNop hitObject_StateScalar Pure (hitObject)
    272 HitObject_RayFlags hitObject_StateScalar Pure (hitObject)
    273 HitObject_RayTMin hitObject_StateScalar Pure (hitObject)
    274 HitObject_RayTCurrent hitObject_StateScalar Pure (hitObject)
    275 HitObject_WorldRayOrigin hitObject_StateVector Pure (hitObject component)
    276 HitObject_WorldRayDirection hitObject_StateVector Pure (hitObject component)
    277 HitObject_ObjectRayOrigin hitObject_StateVector Pure (hitObject component)
    278 HitObject_ObjectRayDirection hitObject_StateVector Pure (hitObject component)
    279 HitObject_ObjectToWorld3x4 hitObject_StateMatrix Pure (hitObject row col)
    280 HitObject_WorldToObject3x4 hitObject_StateMatrix Pure (hitObject row col)
    281 HitObject_GeometryIndex hitObject_StateScalar Pure (hitObject)
    282 HitObject_InstanceIndex hitObject_StateScalar Pure (hitObject)
    283 HitObject_InstanceID hitObject_StateScalar Pure (hitObject)
    284 HitObject_PrimitiveIndex hitObject_StateScalar Pure (hitObject)
    285 HitObject_HitKind hitObject_StateScalar Pure (hitObject)
    286 HitObject_ShaderTableIndex hitObject_StateScalar Pure (hitObject)
    287 HitObject_SetShaderTableIndex hitObject_SetShaderTableIndex Pure (hitObject shaderTableIndex)
    288 HitObject_LoadLocalRootTableConstant hitObject_LoadLocalRootTableConstant Reads (hitObject offset)
    289 HitObject_Attributes hitObject_Attributes Writes (hitObject attributes)
    303 RawBufferVectorLoad rawBufferVectorLoad Reads (buf index elementOffset alignment)
    304 RawBufferVectorStore rawBufferVectorStore Writes (uav index elementOffset value0 alignment)
    309 VectorReduceAnd vectorReduce Pure (a)
    310 VectorReduceOr vectorReduce Pure (a)
    311 FDot dot Pure (a b)
}
