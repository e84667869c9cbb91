// An entry point for each stage and for each shader flag. derived.rs compiles them one by one, and
// together as a library, for every validator version.

#define MODEL __SHADER_TARGET_MINOR
#define IS_LIBRARY (__SHADER_TARGET_STAGE == __SHADER_STAGE_LIBRARY)
#define PIXEL [shader("pixel")]
#define COMPUTE [shader("compute")] [numthreads(8, 2, 1)]

cbuffer Settings : register(b1) { float4x4 transform; uint choice; int2 shift; };
Texture2D<float4> image : register(t0);
Texture2D<float> shadow : register(t1, space2);
StructuredBuffer<float3> points : register(t2);
SamplerState smooth : register(s0);
SamplerComparisonState compare : register(s1);
RWByteAddressBuffer bytes : register(u1);
RWTexture2D<float4> canvas : register(u2);
RWStructuredBuffer<uint> counted : register(u3);
RasterizerOrderedTexture2D<float> ordered : register(u4);
RWBuffer<uint> many[12] : register(u8);

struct Vertex {
  float4 position : SV_Position;
  float2 uv[2] : UV;
  nointerpolation uint material : MATERIAL;
};

[shader("vertex")]
Vertex vertex(float4 position : POSITION, float2 uv[2] : UV, uint id : SV_VertexID,
              out uint layer : SV_RenderTargetArrayIndex) {
  Vertex result = {mul(transform, position), uv[id & 1], points[id].xy, counted.IncrementCounter()};
  layer = id / 3;
  return result;
}

struct Patch {
  float edges[3] : SV_TessFactor;
  float inside : SV_InsideTessFactor;
  float2 centre : CENTRE;
};

// The validator rejects a library that reads output control points or has two streams.
#if !IS_LIBRARY
Patch patch_constants(InputPatch<Vertex, 3> inputs, const OutputPatch<Vertex, 3> outputs) {
  Patch patch = {outputs[0].position.xyz, inputs[1].position.w, outputs[2].uv[1]};
  return patch;
}

[shader("hull")] [domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")]
[outputcontrolpoints(3)] [patchconstantfunc("patch_constants")]
Vertex hull(InputPatch<Vertex, 3> inputs, uint id : SV_OutputControlPointID) {
  Vertex result = inputs[id];
  result.position.x += result.uv[0].y;
  return result;
}

[shader("domain")] [domain("tri")]
float4 domain_stage(Patch patch, float3 at : SV_DomainLocation, const OutputPatch<Vertex, 3> corners)
    : SV_Position {
  return corners[0].position * at.x + patch.centre.xyxy * patch.edges[choice];
}

struct Spark { float heat : HEAT; };

[shader("geometry")] [maxvertexcount(4)]
void geometry(triangle Vertex corners[3], inout PointStream<Vertex> drawn,
              inout PointStream<Spark> sparks) {
  drawn.Append(corners[choice]);
  Spark spark = {corners[1].uv[1].x};
  if (corners[0].material) sparks.Append(spark);
}
#endif

PIXEL float4 branches(Vertex input, sample float weight : WEIGHT, out float depth : SV_Depth)
    : SV_Target {
  float table[4] = {1, 2, 3, 4};
  table[choice] = input.uv[0].x;
  float4 colour = 0;
  for (uint i = 0; i < input.material; i++) {
    if (weight > table[i & 3]) break;
    colour.xy += image.SampleLevel(smooth, input.uv[1] * i, 0).xy;
  }
  depth = input.position.z;
  return colour;
}

PIXEL [earlydepthstencil] void raster_order(uint2 at : AT) { ordered[at] += 1; }
PIXEL uint stencil(uint value : VALUE) : SV_StencilRef { return value; }
PIXEL float inner(uint covered : SV_InnerCoverage) : SV_Target { return covered; }
PIXEL min16float low_precision(min16float x : X) : SV_Target { return x * x; }
PIXEL float tiled(float2 uv : UV) : SV_Target {
  uint status;
  float4 texel = image.Sample(smooth, uv, int2(0, 0), 1, status);
  return CheckAccessFullyMapped(status) ? texel.x : 0;
}

groupshared uint totals[16];

COMPUTE void group(uint id : SV_GroupIndex) {
  totals[id] = bytes.Load(4 * id);
  GroupMemoryBarrierWithGroupSync();
  bytes.Store(4 * id, totals[15 - id]);
}
COMPUTE void doubles() { bytes.Store(0, uint(asdouble(choice, choice) / asdouble(1u, choice))); }
COMPUTE void int64() { bytes.Store(0, uint((uint64_t(choice) * choice) >> 33)); }
COMPUTE void msad() { bytes.Store4(0, msad4(choice, shift, 0)); }
COMPUTE void wave() { bytes.Store(0, WaveActiveSum(choice)); }
COMPUTE void typed_load() { canvas[shift] *= 2; }
COMPUTE void many_uavs() { many[choice][0] = 1; }

#if MODEL >= 1
PIXEL float4 views(float4 colour : COLOUR, uint view : SV_ViewID) : SV_Target {
  return float4(colour.xy, colour.z * view, 1);
}
PIXEL float barycentrics(float3 weights : SV_Barycentrics, nointerpolation float x : X) : SV_Target {
  return weights.y * GetAttributeAtVertex(x, 1);
}
#endif

#if MODEL >= 3
RaytracingAccelerationStructure scene : register(t3);
#if MODEL >= 7
struct [raypayload] Payload { float4 colour : read(closesthit) : write(caller); };
#else
struct Payload { float4 colour; };
#endif

float4 imported(float4 colour);
export float4 exported(float2 uv) { return imported(image.SampleLevel(smooth, uv, 0)); }

[shader("closesthit")]
void closest_hit(inout Payload payload, BuiltInTriangleIntersectionAttributes hit) {
  RayDesc ray = {WorldRayOrigin(), 0, points[InstanceID()], 1};
  TraceRay(scene, 0, 0xff, 0, 1, 0, ray, payload);
}
#endif

#if MODEL >= 4
PIXEL float rate(uint shading_rate : SV_ShadingRate) : SV_Target { return shading_rate; }
#endif

#if MODEL >= 5
FeedbackTexture2D<SAMPLER_FEEDBACK_MIN_MIP> wanted : register(u5);
PIXEL void feedback(float2 uv : UV) { wanted.WriteSamplerFeedback(image, smooth, uv); }

COMPUTE void ray_query() {
  RayQuery<RAY_FLAG_NONE> query;
  RayDesc ray = {points[0], 0, points[1], 1};
  query.TraceRayInline(scene, 0, 0xff, ray);
  bytes.Store(0, query.Proceed());
}

struct Task { float3 offset; };
groupshared Task task;

[shader("amplification")] [numthreads(1, 1, 1)]
void amplification() {
  task.offset = points[choice];
  DispatchMesh(1, 2, 3, task);
}

struct Corner { float4 position : SV_Position; };
struct Face { uint tint : TINT; uint plain : PLAIN; };

[shader("mesh")] [numthreads(3, 1, 1)] [outputtopology("triangle")]
void mesh(uint id : SV_GroupIndex, uint view : SV_ViewID, in payload Task given,
          out vertices Corner corners[3], out indices uint3 triangles[1],
          out primitives Face faces[1]) {
  SetMeshOutputCounts(3, 1);
  totals[id] = view;
  corners[id].position = float4(given.offset, totals[2 - id]);
  triangles[0] = uint3(0, 1, 2);
  faces[0].tint = view;
  faces[0].plain = 7;
}
#endif

#if MODEL >= 6
RWBuffer<uint64_t> wide : register(u6);
groupshared uint64_t wide_total;

COMPUTE [WaveSize(32)] void atomics() {
  InterlockedAdd(wide_total, choice);
  InterlockedMax(wide[0], wide_total);
}
COMPUTE void heaps() {
  RWByteAddressBuffer buffer = ResourceDescriptorHeap[choice];
  SamplerState chosen = SamplerDescriptorHeap[choice];
  buffer.InterlockedAdd64(0, uint64_t(image.SampleLevel(chosen, 0, 0).x));
}
#endif

#if MODEL >= 7
RWTexture2DMS<float, 4> samples : register(u7);
PIXEL void writable_msaa(float2 uv : UV) {
  samples.sample[1][shift] = image.Sample(smooth, uv, shift).x;
}
#endif

#if MODEL >= 8
[shader("amplification")] [numthreads(4, 1, 1)]
void derivatives(uint id : SV_GroupIndex) { DispatchMesh(ddx(float(id)), 1, 1, task); }

PIXEL float compare_bias(float3 at : AT) : SV_Target {
  return shadow.SampleCmpBias(compare, at.xy, at.z, 1);
}
[shader("vertex")]
float4 command_info(int first : SV_StartVertexLocation) : SV_Position { return first; }

struct Work { uint3 grid : SV_DispatchGrid; };

[shader("node")] [NodeLaunch("broadcasting")] [NodeMaxDispatchGrid(4, 1, 1)] [NodeIsProgramEntry]
[numthreads(2, 1, 1)]
void node(DispatchNodeInputRecord<Work> work, [MaxRecords(2)] [NodeID("next", 1)] NodeOutput<Work> next) {
  ThreadNodeOutputRecords<Work> records = next.GetThreadNodeOutputRecords(1);
  records.Get().grid = work.Get().grid;
  Barrier(records, 0);
  records.OutputComplete();
}
#endif
