// Point lights. This is the shader in the manual's picture of a report.
#include "dxil_opt.hlsli"

struct Light { float3 position; float radius; float3 colour; uint shadow; };
StructuredBuffer<Light> lights : register(t0);
StructuredBuffer<float> shadows : register(t1);
RWTexture2D<float4> target : register(u0);
cbuffer Frame : register(b0) { uint lightCount; };

float3 shade(Light light, float3 at) {
  float falloff = 1 - distance(light.position, at) / light.radius;
  [branch] if (falloff <= 0)
    return 0;
  return light.colour * falloff * falloff * shadows[light.shadow];
}

[numthreads(8, 8, 1)]
void main(uint2 pixel : SV_DispatchThreadID) {
  float3 sum = 0;
  for (uint i = 0; i < lightCount; ++i)
    sum += shade(lights[i], float3(pixel, 0));
  [branch] if (sum.r > 0.85)
    printf("bright: %.2v3f", sum);
  target[pixel] = float4(sum, 1);
}
