// dxc: -T as_6_6 -E main
// expect: this 16-byte payload ends in 4 bytes of padding; payload_padded_ms views it as four words.
//   After expansion both agree on the total size and on where the added words are.
struct Payload { uint64_t visibleMask; uint firstMeshlet; };
cbuffer Batch : register(b0) { uint2 mask; };

[numthreads(1, 1, 1)]
void main(uint g : SV_GroupID) {
  Payload p;
  p.visibleMask = (uint64_t(mask.y) << 32) | mask.x;
  p.firstMeshlet = g * 64;
  DispatchMesh(8, 4, 2, p);
}

// RUN: dxil-opt %dxil -passes=hlsl-dxil-PIX-add-tid-to-as-payload -o %t.dxil
// RUN: msdxc validate %t.dxil
// RUN: dxil-opt %t.dxil -S | FileCheck %s

// The words follow the whole structure, padding included: byte 16, as in payload_padded_ms.
// CHECK-DAG: %struct.Payload = type { i64, i32 }
// CHECK-DAG: %PIX_AS2MS_Expanded_Type = type { %struct.Payload, i32, i32, i32, i32 }
// CHECK: %NewPayload = alloca %PIX_AS2MS_Expanded_Type, align 8
// CHECK: [[ID:%.+]] = getelementptr {{.*}} %NewPayload, i32 0, i32 1
// CHECK-NEXT: store i32 %FlatId, i32* [[ID]]
// CHECK-NEXT: [[Y:%.+]] = getelementptr {{.*}} %NewPayload, i32 0, i32 2
// CHECK-NEXT: store i32 4, i32* [[Y]]
// CHECK-NEXT: [[Z:%.+]] = getelementptr {{.*}} %NewPayload, i32 0, i32 3
// CHECK-NEXT: store i32 2, i32* [[Z]]
// CHECK-NEXT: @dx.op.dispatchMesh.PIX_AS2MS_Expanded_Type(i32 173, i32 8, i32 4, i32 2, {{.*}} %NewPayload)
// CHECK: = !{!{{[0-9]+}}, i32 32}
