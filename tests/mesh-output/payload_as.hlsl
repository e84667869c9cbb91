// dxc: -T as_6_5 -E main
// expect: with payload expansion, this and payload_ms declare the same larger payload and both
//   validate. The visible list arrives unchanged, with an id that is unique to the launching group.
struct Payload { uint visible[32]; };
groupshared Payload payload;
groupshared uint kept;
StructuredBuffer<float4> bounds : register(t0);

[numthreads(32, 1, 1)]
void main(uint t : SV_GroupIndex, uint id : SV_DispatchThreadID) {
  if (t == 0) kept = 0;
  GroupMemoryBarrierWithGroupSync();
  if (bounds[id].z + bounds[id].w > 0) {
    uint slot;
    InterlockedAdd(kept, 1, slot);
    payload.visible[slot] = id;
  }
  GroupMemoryBarrierWithGroupSync();
  DispatchMesh(kept, 1, 1, payload);
}

// RUN: dxil-opt %dxil -passes='amplification-id<records=pix;dispatchArgY=3;dispatchArgZ=2>' -o %t.dxil
// RUN: msdxc validate %t.dxil
// RUN: dxil-opt %t.dxil -S | FileCheck %s

// The payload grows where it is, and one thread fills in the words. payload_ms declares 144 too.
// CHECK: %PIX_AS2MS_Expanded_Type = type { %struct.Payload, i32, i32, i32, i32 }
// CHECK: [[PAYLOAD:@".*payload.*"]] = external addrspace(3) global %PIX_AS2MS_Expanded_Type
// CHECK: mul i32 %GroupIdX, 3
// CHECK: mul i32 %{{.+}}, 2
// CHECK: [[FIRST:%.+]] = mul i32 %FlatGroupID, 32
// CHECK: %FlatId = add i32 [[FIRST]], 0
// CHECK: br i1 %IsFirstThread, label %SendId,
// CHECK: store i32 %FlatId, {{.*}} [[PAYLOAD]], i32 0, i32 1)
// CHECK-NEXT: store i32 1, {{.*}} [[PAYLOAD]], i32 0, i32 2)
// CHECK-NEXT: store i32 1, {{.*}} [[PAYLOAD]], i32 0, i32 3)
// CHECK: call void @dx.op.dispatchMesh.PIX_AS2MS_Expanded_Type({{.*}} [[PAYLOAD]])
// CHECK: = !{!{{[0-9]+}}, i32 144}

// RUN: not dxil-opt %t.dxil -passes=amplification-id -o %t.no 2>&1 | FileCheck %s --check-prefix=TWICE
// TWICE: the payload of `main` is already expanded
// RUN: not dxil-opt %dxil -passes=mesh-output -o %t.no 2>&1 | FileCheck %s --check-prefix=STAGE
// STAGE: mesh-output{{.*}}amplification
