// dxc: -T as_6_5 -E main
// expect: a local payload and group-shared memory together already fill 32 KiB, so expansion is
//   refused. The validator does not check the sum.
struct Payload { uint data[4]; };
groupshared uint scratch[8188];

[numthreads(4, 1, 1)]
void main(uint t : SV_GroupIndex, uint g : SV_GroupID) {
  scratch[t + g] = t;
  GroupMemoryBarrierWithGroupSync();
  Payload payload = {scratch[g], scratch[g + 1], scratch[g + 2], scratch[g + 3]};
  DispatchMesh(4, 1, 1, payload);
}

// RUN: not dxil-opt %dxil -passes=amplification-id -o %t.no 2>&1 | FileCheck %s
// CHECK: payload and the group-shared memory of `main` would take 32784 bytes, past the limit of 32768
