// dxc: -T ps_6_0
// Discards the first two columns and the first row, so two pixels are discarded twice.

[RootSignature("")]
float4 main(float4 position : SV_Position) : SV_Target {
    clip(position.x - 2);
    if (position.y < 1)
        discard;
    return 1;
}
