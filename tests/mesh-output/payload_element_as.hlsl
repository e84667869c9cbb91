// dxc: -T as_6_5 -E main
// expect: a payload that is an element of a group-shared array cannot grow where it is. It is
//   copied once every thread has written its share, and its neighbour is untouched.
struct Payload { uint visible[2]; float2 scale; };
groupshared Payload payloads[2];

[numthreads(2, 1, 1)]
void main(uint t : SV_GroupIndex, uint g : SV_GroupID) {
  payloads[g & 1].scale = float2(1, 2);
  payloads[g & 1].visible[t] = 2 * g + t;
  DispatchMesh(2, 1, 1, payloads[g & 1]);
}

// RUN: dxil-opt %dxil -passes=amplification-id -o %t.dxil
// RUN: msdxc validate %t.dxil
// RUN: dxil-opt %t.dxil -S | FileCheck %s

// CHECK: %NewPayload = alloca %PIX_AS2MS_Expanded_Type
// CHECK: [[WHICH:%.+]] = and i32 %{{.+}}, 1
// CHECK: call void @dx.op.barrier(i32 80, i32 9)
// The validator wants each address to start from the variable itself.
// CHECK-NEXT: getelementptr {{.*}}payloads{{.*}}, i32 0, i32 [[WHICH]], i32 0, i32 0
// CHECK-COUNT-2: load i32, i32 addrspace(3)*
// CHECK-COUNT-2: load float, float addrspace(3)*
// CHECK: store i32 %GroupIdX,
// CHECK: @dx.op.dispatchMesh.PIX_AS2MS_Expanded_Type({{.*}} %NewPayload)
// CHECK: = !{!{{[0-9]+}}, i32 32}
