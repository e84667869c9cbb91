// dxc: -T ps_6_0 -Zi -Qembed_debug -validator-version 1.6
// Validator 1.6 leaves signatures unpadded, so the parts after them start at odd offsets.

Texture2D<float4> image : register(t3, space1);
SamplerState nearest : register(s2);

[RootSignature("RootFlags(DENY_HULL_SHADER_ROOT_ACCESS), "
               "RootConstants(num32BitConstants = 5, b1, space = 4), "
               "DescriptorTable(SRV(t3, space = 1, numDescriptors = 2, flags = DATA_STATIC), "
               "                UAV(u0, numDescriptors = unbounded, offset = 8), "
               "                visibility = SHADER_VISIBILITY_PIXEL), "
               "CBV(b7), SRV(t9), UAV(u1, space = 2, flags = DATA_VOLATILE), "
               "StaticSampler(s2, visibility = SHADER_VISIBILITY_PIXEL)")]
float4 main(float2 uv : UV) : SV_Target {
  return image.Sample(nearest, uv);
}
