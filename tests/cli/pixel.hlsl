// dxc: -T ps_6_0
// The pixel shader of the command-line tests, with every part that `--strip` removes but debug info.

Texture2D albedo : register(t0);
SamplerState bilinear : register(s0);

[RootSignature("DescriptorTable(SRV(t0)), StaticSampler(s0)")]
float4 main(float4 position : SV_Position, float2 uv : TEXCOORD3) : SV_Target {
    return albedo.Sample(bilinear, uv);
}
