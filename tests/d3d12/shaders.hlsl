// The shaders of `scripts/d3d12 test`. Their results depend on float constants, which a reader
// takes for 0 if they are not encoded as DXC does it.

RWStructuredBuffer<float> results : register(u0);
cbuffer Root : register(b0) { uint seven; };

[RootSignature("RootConstants(num32BitConstants=1, b0), UAV(u0)")]
[numthreads(4, 1, 1)]
void compute(uint thread : SV_DispatchThreadID) {
  static const float steps[] = {0.5, -1.25, 3, 100};
  results[thread] = steps[thread] * 2.5 + seven;
}

// Instance n covers the left n + 1 quarters of the target.
float4 vertex(uint corner : SV_VertexID, uint instance : SV_InstanceID) : SV_Position {
  bool isRight = 0x32u >> corner & 1;
  bool isTop = 0x2cu >> corner & 1;
  return float4(isRight ? instance * 0.5 - 0.5 : -1, isTop ? 1 : -1, 0.5, 1);
}

// Discards the first row.
[RootSignature("")]
float4 pixel(float4 position : SV_Position) : SV_Target {
  clip(position.y - 1.25);
  return 1;
}
