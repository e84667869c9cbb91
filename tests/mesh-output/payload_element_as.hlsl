// dxc: -T as_6_5 -E main
// expect: a payload that is part of a larger group-shared variable cannot grow where it is. It is
//   copied once every thread has written its share, and its neighbour is untouched.
struct Payload { uint visible[2]; float2 scale; };
groupshared struct { Payload payload; uint count; } batch;

[numthreads(2, 1, 1)]
void main(uint t : SV_GroupIndex, uint g : SV_GroupID) {
  batch.count = 2;
  batch.payload.scale = float2(1, 2);
  batch.payload.visible[t] = 2 * g + t;
  DispatchMesh(batch.count, 1, 1, batch.payload);
}

// RUN: dxil-opt %dxil -passes=amplification-id -o %t.dxil
// RUN: msdxc validate %t.dxil
// RUN: dxil-opt %t.dxil -S | FileCheck %s

// CHECK: %NewPayload = alloca %PIX_AS2MS_Expanded_Type
// CHECK: call void @dx.op.barrier(i32 80, i32 9)
// CHECK-COUNT-2: load i32, i32 addrspace(3)*
// CHECK-COUNT-2: load float, float addrspace(3)*
// CHECK: store i32 %GroupIdX,
// CHECK: @dx.op.dispatchMesh.PIX_AS2MS_Expanded_Type({{.*}} %NewPayload)
// CHECK: = !{!{{[0-9]+}}, i32 32}
