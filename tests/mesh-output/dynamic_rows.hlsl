// dxc: -T ms_6_5 -E main
// expect: a store with a variable row is recorded with that row.
struct Vertex { float4 pos : SV_Position; float weights[3] : WEIGHT; };

[outputtopology("triangle")]
[numthreads(3, 1, 1)]
void main(uint t : SV_GroupIndex, out vertices Vertex verts[3], out indices uint3 tris[1]) {
  SetMeshOutputCounts(3, 1);
  verts[t].pos = float4(t == 1, t == 2, 0, 1);
  [loop] for (uint i = 0; i < 3; i++)
    verts[t].weights[i] = i == t;
  tris[0] = uint3(0, 1, 2);
}

// RUN: dxil-opt %dxil -passes=mesh-output -o %t.dxil
// RUN: msdxc validate %t.dxil
// RUN: dxil-opt %t.dxil -S | FileCheck %s

// CHECK: [[ROW:%.+]] = phi i32
// CHECK: @dx.op.bufferStore.i32({{.*}}, i32 undef, i32 [[ROW]], i32 %{{[^,]+}}, i32 undef, i32 undef, i8 3)
// CHECK-NEXT: @dx.op.storeVertexOutput.f32(i32 171, i32 1, i32 [[ROW]],
