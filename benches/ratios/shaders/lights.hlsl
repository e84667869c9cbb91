// dxc: -T cs_6_0
// Deferred shading: each pixel goes through its tile's list of point lights.
struct Light {
  float3 position;
  float radius;
  float3 color;
  float power;
};
Texture2D<float4> normals : register(t0);
StructuredBuffer<Light> lights : register(t1);
ByteAddressBuffer lists : register(t2);
RWTexture2D<float4> target : register(u0);
cbuffer Frame : register(b0) { uint lightsInTile; };

[numthreads(8, 8, 1)]
void main(uint2 pixel : SV_DispatchThreadID, uint2 tile : SV_GroupID) {
  float4 surface = normals[pixel];
  float3 position = float3(pixel / 64.0, surface.w), normal = normalize(surface.xyz);
  float3 toEye = normalize(float3(4, 4, 9) - position), sum = 0;
  for (uint i = 0; i < lightsInTile; ++i) {
    Light light = lights[lists.Load(4 * (lightsInTile * tile.x + i))];
    float3 toLight = light.position - position;
    float falloff = saturate(1 - length(toLight) / (20 * light.radius));
    toLight = normalize(toLight);
    float highlight = pow(saturate(dot(normal, normalize(toLight + toEye))), 16 * light.power);
    sum += light.color * falloff * (saturate(dot(normal, toLight)) + highlight);
  }
  target[pixel] = float4(sum, 1);
}
