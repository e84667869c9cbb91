// Compiled by clang-22, which Debian ships without hlsl.h and so without its vector types.

typedef unsigned int uint;
typedef vector<uint, 2> uint2;
typedef vector<float, 4> float4;

struct Particle { float4 position; int age; };

Buffer<float4> colours : register(t3, space1);
ByteAddressBuffer words : register(t0);
StructuredBuffer<Particle> particles : register(t5, space2);
RWBuffer<int> counts[4] : register(u2);
RWStructuredBuffer<Particle> moved : register(u7, space4);
RasterizerOrderedBuffer<uint2> ordered : register(u1, space9);

cbuffer Frame : register(b6, space3) {
    float4 wind;
    uint slot;
};

[numthreads(8, 1, 1)]
void main(uint thread : SV_GroupIndex) {
    uint size;
    words.GetDimensions(size);
    moved[thread].position = particles[thread].position + colours[thread] + wind;
    counts[2][slot] = size;
    ordered[thread] = slot;
}
