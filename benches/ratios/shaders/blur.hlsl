// dxc: -T cs_6_0
// A 9x9 Gaussian blur that clamps at the edges.
Texture2D<float4> source : register(t0);
RWTexture2D<float4> target : register(u0);
static const float weights[5] = {0.227027, 0.194595, 0.121622, 0.054054, 0.016216};

[numthreads(8, 8, 1)]
void main(int2 pixel : SV_DispatchThreadID) {
  int2 size;
  source.GetDimensions(size.x, size.y);
  float4 sum = 0;
  for (int y = -4; y <= 4; ++y)
    for (int x = -4; x <= 4; ++x)
      sum += weights[abs(x)] * weights[abs(y)] * source[clamp(pixel + int2(x, y), 0, size - 1)];
  target[pixel] = sum;
}
