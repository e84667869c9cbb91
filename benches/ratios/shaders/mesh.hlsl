// dxc: -T ms_6_5
// Each step stores vertex outputs, with a fixed row and with a variable one.

cbuffer Settings : register(b0) { float threshold; uint row; };
struct Vertex { float4 position : SV_Position; float2 layers[4] : LAYER; };

#define STEP(n) \
    position = sin(position) + n; \
    [branch] if (position.x > threshold) { \
        corners[thread].position = position; \
        corners[thread].layers[(row + n) % 4] = position.xy; \
    }

[outputtopology("triangle")]
[numthreads(3, 1, 1)]
void main(uint thread : SV_GroupIndex, out vertices Vertex corners[3], out indices uint3 faces[1]) {
    SetMeshOutputCounts(3, 1);
    float4 position = float4(thread, threshold, row, thread + row);
    STEPS
    faces[0] = uint3(0, 1, 2);
}
