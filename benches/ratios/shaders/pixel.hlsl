// dxc: -T ps_6_0
// The benchmark defines STEPS as STEP(0) STEP(1) ... Each step gives every pixel pass some work.

cbuffer Settings : register(b0) { float threshold; float4 tints[64]; };
Texture2DMS<float4> scene : register(t0);

#define STEP(n) \
    color += sqrt(scene.Load(position.xy + n, n % 4)) * tints[n % 64]; \
    [branch] if (color.x > threshold * n) color = sin(color) / color.w; \
    clip(color.y + n);

float4 main(float4 position : SV_Position) : SV_Target {
    float4 color = 0;
    STEPS
    return color;
}
