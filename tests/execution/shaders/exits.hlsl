// dxc: -T ps_6_0
// Leaves by three returns and two discards, from inside and outside a loop.
float4 main(float4 position : SV_Position) : SV_Target {
  uint2 pixel = uint2(position.xy);
  [branch] if (pixel.y % 4 == 0)
    return float4(1, 0, 0, 1);
  [branch] if (pixel.x % 7 == 3)
    discard;
  float sum = 0;
  [loop] for (uint step = 0; step < pixel.x % 6; ++step) {
    sum += step;
    [branch] if (step == 3 && pixel.y % 4 == 1)
      return float4(0, sum, 0, 1);
    [branch] if (step == 4 && pixel.y % 4 == 2)
      discard;
  }
  return float4(0, 0, sum, 1);
}
