// dxc: -T cs_6_6
// Tempts LLVM to merge calls, to fill and copy arrays at once, to vectorise and to sum loops.
RWStructuredBuffer<uint> first : register(u0);
RWByteAddressBuffer second : register(u1);
RWByteAddressBuffer third : register(u2);
groupshared uint left[64], right[64];
groupshared float reals[64];

uint merged_operations(uint x) {
  float real = x % 1000 * 0.375;
  [branch] if (x & 1) real = floor(real); else real = ceil(real);
  uint word;
  [branch] switch (x % 5) {
    case 0: word = min(x, 77u); break;
    case 1: word = max(x, 77u); break;
    case 2: word = min(int(x), 77); break;
    default: word = max(int(x), 77); break;
  }
  return word + uint(real);
}

uint arrays(uint x) {
  uint a[80], b[80];
  [loop] for (uint i = 0; i < 80; ++i) a[i] = 0;
  a[x % 80] = x;
  a[x / 7 % 80] += 3;
  [loop] for (uint j = 0; j < 80; ++j) b[j] = a[j];
  [loop] for (uint k = 0; k < x % 50; ++k) b[k] = b[k + 1];
  return b[x % 80] * 5 + b[(x + 79) % 80] + b[x / 7 % 80];
}

uint triangle_number(uint count) {
  uint sum = 0;
  [loop] for (uint i = 0; i < count; ++i) sum += i * i;
  return sum;
}

[numthreads(64, 1, 1)]
void main(uint t : SV_GroupIndex) {
  uint x = first[t];
  left[t] = right[t] = t;
  reals[t] = t;
  [branch] if (x & 2) left[t] = x; else right[t] = x;
  GroupMemoryBarrierWithGroupSync();
  uint4 near = uint4(left[t & 60], left[(t & 60) + 1], left[(t & 60) + 2], left[(t & 60) + 3]);
  uint tests = any(near > 1000) + 2 * all(near < 50) + 4 * (x > right[63 - t] ? 1 : x < right[63 - t] ? -1 : 0);
  uint result = merged_operations(x) ^ arrays(x) ^ triangle_number(x % 3000) ^ tests;
  first[t] = result + dot(near, 1) + asuint(reals[x % 64]);
  [branch] if (x & 4) second.Store2(t * 8, uint2(x, result)); else third.Store(t * 8, result);
}
