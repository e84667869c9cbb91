// Counts the steps from each thread's number down to 1. See docs/observing.md.
#include "../include/dxil_opt.hlsli"

RWStructuredBuffer<uint> results : register(u0);

[numthreads(8, 1, 1)]
void main(uint thread : SV_DispatchThreadID) {
  uint number = thread + 1, steps = 0;
  while (number != 1) {
    if (number % 2 == 0)
      number /= 2;
    else
      number = 3 * number + 1;
    ++steps;
  }
  printf("%u takes %u steps", thread + 1, steps);
  assert(steps < 10);
  results[thread] = steps;
}
