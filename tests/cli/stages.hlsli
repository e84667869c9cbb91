#define RS "RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT), CBV(b0), DescriptorTable(SRV(t0, numDescriptors = 8)), StaticSampler(s0)"
#define OTHER "CBV(b0), CBV(b1)"
cbuffer Frame : register(b0) { float4x4 view; uint layer; uint useFog; }
Texture2D layers[3] : register(t3);
Texture2D middle : register(t4);
SamplerState smooth : register(s0);
struct Vertex { float4 position : SV_Position; float2 uv : TEXCOORD; float fog : FOG; };

[RootSignature(RS)] Vertex vs(float4 at : POSITION) {
  Vertex v = { mul(view, at) + middle[at.xy], at.xy, useFog ? at.z : 0 };
  return v;
}
[RootSignature(RS)] float4 ps(Vertex v) : SV_Target {
  return layers[layer].Sample(smooth, v.uv) * (useFog ? v.fog : 1);
}
float4 bare(float4 position : SV_Position) : SV_Target { return useFog; }
float4 shuffled(float2 uv : TEXCOORD) : SV_Target { return uv.x; }
Texture2D stray : register(t9);
float4 unbound(Vertex v) : SV_Target { return stray[v.uv]; }
Vertex forgetful(float4 at : POSITION) { Vertex v; v.position = at; v.uv = 0; return v; }

struct Small { uint word; };
struct Large { uint words[2]; };
[numthreads(1, 1, 1)] void as() { Small payload = { 1 }; DispatchMesh(1, 1, 1, payload); }
[outputtopology("triangle")] [numthreads(1, 1, 1)]
void ms(in payload Large payload, out vertices Vertex v[3], out indices uint3 triangles[1]) {
  SetMeshOutputCounts(3, 1);
  v[0] = (Vertex)payload.words[1];
  triangles[0] = 0;
}
