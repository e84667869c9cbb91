// dxc: -T vs_6_0
struct Instance { min16float2 offset; min16uint kind; bool isShown; min16float2x2 turn; };
cbuffer Narrow { float plain; min16float3 tint; min16int levels[2]; Instance first; };
StructuredBuffer<Instance> instances;
float scale;

float4 main(uint id : SV_InstanceID) : SV_Position {
  return tint.x * scale + instances[id].offset.y;
}
