// dxc: -T ps_6_6
cbuffer Scene : register(b0) { uint which; };
Texture2D<float4> layers[3] : register(t2);
Texture2D<float4> bindless[] : register(t0, space1);
StructuredBuffer<float4> lights : register(t0);
AppendStructuredBuffer<float> hits : register(u0);
SamplerState nearest : register(s0);

float4 main(float2 uv : UV) : SV_Target {
  Texture2D<float4> fromHeap = ResourceDescriptorHeap[which];
  hits.Append(uv.x);
  return layers[which].Sample(nearest, uv) + bindless[which][0..xx] + lights[0] + fromHeap[0..xx];
}
