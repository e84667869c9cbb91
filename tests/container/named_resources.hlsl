// dxc: -T ps_6_6
// A resource of every class, with names that only reflection holds.

cbuffer Material : register(b2) { float4 tint; uint layer; };
Texture2D<float4> layers[4] : register(t1, space3);
SamplerState smooth : register(s0);
RWStructuredBuffer<float4> history : register(u1);

float4 main(float2 uv : UV) : SV_Target {
  history[history.IncrementCounter()] = tint;
  return tint * layers[layer].Sample(smooth, uv);
}
