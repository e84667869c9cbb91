// dxc: -T cs_6_0
// Sums 1,024 numbers in each group, by a tree in group-shared memory.
StructuredBuffer<float> numbers : register(t0);
RWStructuredBuffer<float> sums : register(u0);
groupshared float partial[256];

[numthreads(256, 1, 1)]
void main(uint thread : SV_GroupIndex, uint2 group : SV_GroupID) {
  float sum = 0;
  for (uint i = 0; i < 4; ++i)
    sum += numbers[1024 * group.x + 256 * i + thread];
  partial[thread] = sum;
  GroupMemoryBarrierWithGroupSync();
  for (uint stride = 128; stride > 0; stride /= 2) {
    if (thread < stride)
      partial[thread] += partial[thread + stride];
    GroupMemoryBarrierWithGroupSync();
  }
  if (thread == 0)
    sums[256 * group.y + group.x] = partial[0];
}
