// dxc: -T cs_6_8 -enable-16bit-types
struct Base { float id; };
struct Cone { half2 angles; uint16_t rings[3]; };
struct Light : Base { float3 colour; row_major float2x3 turn; Cone cones[2]; bool isOn; };
struct Bits { uint fog : 1; int bias : 4; uint : 3; uint rest : 24; uint next : 5; };
struct Material { float gloss; Texture2D<float4> albedo; float2 tiling; };
struct Particle { half mass; double3 place; float3x2 spin[2]; bool isAlive; Cone cone; int16_t3 cell; Bits bits; };

cbuffer Scene : register(b0) {
  float pad; Light lights[2][3]; float2x3 shear[2]; half3 tint; int16_t level; double2 far; double4x3 wide;
  uint64_t address; float4x1 column; row_major half1x4 row; Bits bits; Material material; uint8_t4_packed packed;
};
cbuffer Packed : register(b1, space2) {
  float late : packoffset(c3.y); float2 early : packoffset(c0.z); float3x3 basis : packoffset(c5);
};
ConstantBuffer<Light> sun : register(b2);
ConstantBuffer<Cone> spots[2] : register(b3);
tbuffer Palette : register(t9) { float3 colours[4]; int count; };
StructuredBuffer<Particle> particles : register(t1);
StructuredBuffer<float3x2> bones : register(t2);
RWStructuredBuffer<float3> results : register(u0);
groupshared float scratch[24];

[WaveSize(16, 64, 32)]
[numthreads(4, 3, 2)]
void main(uint t : SV_GroupIndex) {
  scratch[t] = lights[1][t].colour.x + late + sun.id + spots[1].angles.x + colours[t].x + material.tiling.y;
  GroupMemoryBarrierWithGroupSync();
  results[t] = WaveActiveSum(scratch[23 - t]) + particles[t].mass + bones[t][1].x;
}
