// dxc: -T ms_6_5 -E main
// expect: each line is captured with its two indices, and is not read back as a triangle whose third
//   index is 0.
struct Vertex { float4 pos : SV_Position; };
cbuffer Strand : register(b0) { float3 root; float curl; };

[outputtopology("line")]
[numthreads(16, 1, 1)]
void main(uint t : SV_GroupIndex, out vertices Vertex verts[16], out indices uint2 segments[15]) {
  SetMeshOutputCounts(16, 15);
  verts[t].pos = float4(root + float3(curl * t * t, t * 0.05, 0), 1);
  if (t < 15)
    segments[t] = uint2(t, t + 1);
}

// RUN: dxil-opt %dxil -passes=mesh-output -o %t.dxil
// RUN: msdxc validate %t.dxil
// RUN: dxil-opt %t.dxil -S | FileCheck %s

// The decoder takes the topology from the shader; tests/capture/mesh.rs checks that side.
// CHECK: @dx.op.bufferStore.i32({{.*}}, i32 undef, i32 1297285377,
// CHECK: @dx.op.bufferStore.i32({{.*}}, i32 %PackedYZ, i32 [[T:%[^,]+]], i32 [[T]], i8 15)
// CHECK: @dx.op.bufferStore.i32({{.*}}, i32 undef, i32 [[NEXT:%[^,]+]], i32 0, i32 undef, i32 undef, i8 3)
// CHECK-NEXT: call void @dx.op.emitIndices(i32 169, i32 [[T]], i32 [[T]], i32 [[NEXT]], i32 0)
