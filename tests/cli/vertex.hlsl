// dxc: -T vs_6_0 -Zi -Qembed_debug
// A shader that the pixel passes do not serve, with debug info.

cbuffer Camera : register(b2) { float4x4 projection; };

float4 main(float3 position : POSITION) : SV_Position {
    return mul(projection, float4(position, 1));
}
