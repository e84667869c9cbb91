// dxc: -T ps_6_0 -E main
// A driver is supposed to get its one `tan` wrong.
Texture2D albedo;
SamplerState smooth;
cbuffer Lights { float4 directions[8]; uint count; };

float4 main(float4 position : SV_Position, float2 uv : UV, float3 normal : NORMAL) : SV_Target {
  float4 colour = albedo.Sample(smooth, uv);
  float light = 0;
  for (uint i = 0; i < count; i++)
    light += saturate(dot(normalize(normal), directions[i].xyz));
  [branch] if (light > 2)
    colour.g = tan(colour.r * light);
  return colour * light + sin(position.x);
}
