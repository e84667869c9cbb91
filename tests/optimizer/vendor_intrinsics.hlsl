// dxc: -T cs_6_0 -E main -Od
// expect: the user is told that a driver may no longer recognise the intrinsics.
RWByteAddressBuffer intrinsics : register(u0, space2147420894);

[numthreads(1, 1, 1)]
void main(uint t : SV_GroupIndex) {
  uint result;
  intrinsics.InterlockedCompareExchange(0x50000001, t * 8, 0, result);
}

// RUN: dxil-opt %dxil -O -disable-output 2>&1 | FileCheck %s
// CHECK: warning: {{.*}}AMD's intrinsics
