// Every stage, each passing the scene's triangles on unchanged. With TRIMMED, the outputs that no
// pixel depends on are deleted.
#ifdef TRIMMED
#define SPARE(code)
#else
#define SPARE(code) code
#endif

struct Vertex {
  SPARE(float3 normal : NORMAL;)
  float2 uv : TEXCOORD0;
  SPARE(float4 weights[2] : WEIGHTS;)
  nointerpolation uint number : NUMBER;
  float2 tints[2] : TINT;
  SPARE(float fog : FOG;)
  float4 position : SV_Position;
  float inside : SV_ClipDistance;
};

Vertex corner(float4 clip, uint id) {
  Vertex v;
  v.uv = clip.xy * 0.5 + 0.5;
  v.number = id / 3;
  v.tints[0] = clip.zx;
  v.tints[1] = clip.yz * 2;
  v.position = clip;
  v.inside = 1;
#ifndef TRIMMED
  v.normal = normalize(cross(clip.xyz, clip.zwx));
  v.fog = 0;
  [loop] for (uint i = 0; i < id; i++) v.fog += exp(sin(clip.x * i));
  [branch] if (clip.x > 0) v.fog = pow(v.fog, clip.y);
  v.weights[0] = cos(clip);
  v.weights[1] = log(clip);
#endif
  return v;
}

Vertex vs(float4 clip : POSITION, uint id : SV_VertexID) { return corner(clip, id); }

struct Patch {
  SPARE(float3 centre : CENTRE;)
  float edges[3] : SV_TessFactor;
  float scale : SCALE;
  float inside : SV_InsideTessFactor;
};

Patch factors(const OutputPatch<Vertex, 3> points) {
  Patch p = (Patch)1;
  SPARE(p.centre = points[0].position.xyz + points[1].position.xyz;)
  p.scale = points[2].inside;
  return p;
}

[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")]
[outputcontrolpoints(3)] [patchconstantfunc("factors")]
Vertex hs(InputPatch<Vertex, 3> points, uint id : SV_OutputControlPointID) { return points[id]; }

[domain("tri")]
Vertex ds(Patch patch, float3 at : SV_DomainLocation, const OutputPatch<Vertex, 3> points) {
  Vertex v = points[at.x > 0.5 ? 0 : at.y > 0.5 ? 1 : 2];
  v.uv *= patch.scale;
  return v;
}

[maxvertexcount(3)]
void gs(triangle Vertex corners[3], inout TriangleStream<Vertex> stream) {
  for (uint i = 0; i < 3; i++) stream.Append(corners[i]);
}

struct Payload { uint triangle_number; };
StructuredBuffer<float4> clips : register(t0);

[numthreads(1, 1, 1)]
void as(uint group : SV_GroupID) {
  Payload payload = { group };
  DispatchMesh(1, 1, 1, payload);
}

struct Primitive { SPARE(uint material : MATERIAL;) bool is_culled : SV_CullPrimitive; };

[outputtopology("triangle")] [numthreads(3, 1, 1)]
void ms(uint thread : SV_GroupIndex, in payload Payload payload, out vertices Vertex corners[3],
        out primitives Primitive faces[1], out indices uint3 triangles[1]) {
  SetMeshOutputCounts(3, 1);
  uint id = 3 * payload.triangle_number + thread;
  corners[thread] = corner(clips[id], id);
  if (thread == 0) {
    triangles[0] = uint3(0, 1, 2);
    faces[0] = (Primitive)0;
  }
}

// It declares no position.
float4 ps(
#ifndef TRIMMED
          float3 normal : NORMAL,
#endif
          float2 uv : TEXCOORD0,
#ifndef TRIMMED
          float4 weights[2] : WEIGHTS,
#endif
          nointerpolation uint number : NUMBER,
          float2 tints[2] : TINT, bool is_front : SV_IsFrontFace) : SV_Target {
  return float4(uv.x, number + 1, tints[0].x + tints[1].y, is_front);
}
