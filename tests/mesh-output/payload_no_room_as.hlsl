// dxc: -T as_6_6 -E main -enable-16bit-types
// expect: group-shared memory is full, so the 6-byte payload is copied instead of grown. The added
//   words start at byte 8.
struct Payload { uint16_t visible[3]; };
groupshared Payload payload;
groupshared uint scratch[8190];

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
// CHECK: addrspace(3) global %struct.Payload
// CHECK: call void @dx.op.barrier(i32 80, i32 9)
// CHECK: call void @dx.op.barrier(i32 80, i32 9)
// CHECK-COUNT-3: load i16, i16 addrspace(3)*
// CHECK: [[X:%.+]] = getelementptr {{.*}} %NewPayload, i32 0, i32 1
// CHECK-NEXT: store i32 %GroupIdX, i32* [[X]]
// CHECK: = !{!{{[0-9]+}}, i32 24}
