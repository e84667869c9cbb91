// dxc: -T lib_6_6 -Zi -Qembed_debug
// expect: each function has its own handle to the log, and writes its fault before the ray may end.
struct Payload { float distance; };
struct Attributes { float2 uv; };
StructuredBuffer<float> opacity[4] : register(t0);
RWStructuredBuffer<float> depths : register(u0);
GlobalRootSignature root = { "DescriptorTable(SRV(t0, numDescriptors=4)), UAV(u0)" };

export float falloff(uint index) { return opacity[0][index]; }

[shader("anyhit")]
void cut_out(inout Payload p, Attributes a) {
  if (opacity[InstanceID()][PrimitiveIndex()] < 0.5) IgnoreHit();
}

[shader("intersection")]
void sphere() {
  Attributes a = { 0, 0 };
  ReportHit(opacity[1][PrimitiveIndex()], 0, a);
}

[shader("miss")]
void sky(inout Payload p) { depths[DispatchRaysIndex().x] = p.distance; }

// RUN: dxil-opt %dxil -passes='check-bounds<tag>' -o %t.dxil --manifest %t.jsonl
// RUN: msdxc validate %t.dxil
// RUN: dxil-opt %t.dxil -S --strip=debug | FileCheck %s
// RUN: grep -o '"format":"[^"]*"' %t.jsonl | FileCheck %s --check-prefix=SITES --implicit-check-not=depths

// CHECK-LABEL: define float @"\01?falloff
// CHECK: load {{.*}} @DxilOptLog
// CHECK: @dx.op.atomicCompareExchange
// CHECK: load i32, i32* @DxilOptX
// CHECK-LABEL: define void @"\01?cut_out
// CHECK: load {{.*}} @DxilOptLog
// CHECK: @dx.op.atomicCompareExchange
// CHECK: @dx.op.dispatchRaysIndex
// CHECK: call void @dx.op.ignoreHit
// CHECK-LABEL: define void @"\01?sphere
// CHECK: @dx.op.atomicCompareExchange
// CHECK: @dx.op.reportHit
// CHECK-NEXT: ret void

// SITES: "format":"descriptor %d of `opacity` (t0, space0), which has 4, is used"
