// Counts pixels by brightness. It has a bug, which docs/checking.md finds.
Texture2D<float> brightness : register(t0);
RWStructuredBuffer<uint> histogram : register(u0);
groupshared uint bins[64];

void count(float value) {
  InterlockedAdd(bins[uint(saturate(value) * 64)], 1);
}

[numthreads(8, 8, 1)]
void main(uint2 pixel : SV_DispatchThreadID, uint bin : SV_GroupIndex) {
  bins[bin] = 0;
  GroupMemoryBarrierWithGroupSync();
  count(brightness[pixel]);
  GroupMemoryBarrierWithGroupSync();
  InterlockedAdd(histogram[bin], bins[bin]);
}
