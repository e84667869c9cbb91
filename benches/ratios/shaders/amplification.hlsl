// dxc: -T as_6_5
// Each step writes to the payload.

struct Payload { float weights[64]; };
groupshared Payload payload;
StructuredBuffer<float4> bounds : register(t0);

#define STEP(n) \
    weight = dot(bounds[thread + n], weight); \
    [branch] if (weight > n) payload.weights[(thread + n) % 64] = sin(weight);

[numthreads(32, 1, 1)]
void main(uint thread : SV_GroupIndex) {
    float weight = 1;
    STEPS
    DispatchMesh(1, 1, 1, payload);
}
