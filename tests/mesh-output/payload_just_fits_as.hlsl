// dxc: -T as_6_6 -E main -enable-16bit-types
// expect: the 6-byte payload grows to 24, which fills group-shared memory exactly. The added words
//   start at byte 8.
struct Payload { uint16_t visible[3]; };
groupshared Payload payload;
groupshared uint scratch[8186];

[numthreads(3, 1, 1)]
void main(uint t : SV_GroupIndex, uint g : SV_GroupID) {
  scratch[t + g] = t;
  GroupMemoryBarrierWithGroupSync();
  payload.visible[t] = uint16_t(scratch[2 - t + g]);
  DispatchMesh(3, 1, 1, payload);
}

// RUN: dxil-opt %dxil -passes=amplification-id -o %t.dxil
// RUN: msdxc validate %t.dxil
// RUN: dxil-opt %t.dxil -S | FileCheck %s

// CHECK: %PIX_AS2MS_Expanded_Type = type { %struct.Payload, i32, i32, i32, i32 }
// CHECK: addrspace(3) global %PIX_AS2MS_Expanded_Type
// CHECK: store i32 %GroupIdX, i32 addrspace(3)* getelementptr {{.*}}, i32 0, i32 1)
// CHECK: = !{!{{[0-9]+}}, i32 24}
