// dxc: -T cs_6_6
// expect: the buffers that spell vendors' intrinsics are no memory, and are not checked.
struct NvShaderExtnStruct { uint opcode; uint source; };
RWStructuredBuffer<NvShaderExtnStruct> nvidia : register(u1);
RWByteAddressBuffer amd : register(u0, space2147420894);
RWStructuredBuffer<uint> results : register(u0);

[numthreads(8, 1, 1)]
void main(uint t : SV_DispatchThreadID) {
  nvidia[nvidia.IncrementCounter()].source = asuint(1.0 / t);
  amd.InterlockedCompareExchange(0x50000036, t, 0, t);
  results[t] = t;
}

// RUN: dxil-opt %dxil -passes=sanitize -o %t.dxil --manifest - \
// RUN:   | FileCheck %s --implicit-check-not='`nvidia' --implicit-check-not='`amd'
// CHECK: write of element %d of `results`
