// dxc: -T ms_6_5 -E main
// expect: the capture also gives each triangle's material, array slice and cull flag, so a reader
//   can tell that the odd triangles are never drawn.
struct Vertex { float4 pos : SV_Position; };
struct Face {
  uint material : MATERIAL;
  uint slice : SV_RenderTargetArrayIndex;
  bool culled : SV_CullPrimitive;
};

[outputtopology("triangle")]
[numthreads(8, 1, 1)]
void main(uint t : SV_GroupIndex, out vertices Vertex verts[8], out indices uint3 tris[6],
          out primitives Face faces[6]) {
  SetMeshOutputCounts(8, 6);
  verts[t].pos = float4((t >> 1) * 0.25, t & 1, 0.5, 1);
  if (t < 6) {
    tris[t] = uint3(t, t + 1, t + 2);
    faces[t].material = 100 + t;
    faces[t].slice = t / 2;
    faces[t].culled = (t & 1) != 0;
  }
}

// RUN: dxil-opt %dxil -passes=mesh-output -o %t.dxil
// RUN: msdxc validate %t.dxil
// RUN: dxil-opt %t.dxil -S | FileCheck %s

// CHECK: @dx.op.bufferStore.i32({{.*}}, i32 undef, i32 1297285394,
// CHECK: @dx.op.bufferStore.i32({{.*}}, i32 undef, i32 0, i32 [[MATERIAL:%[^,]+]], i32 undef, i32 undef, i8 3)
// CHECK-NEXT: @dx.op.storePrimitiveOutput.i32(i32 172, i32 0, i32 0, i8 0, i32 [[MATERIAL]],
// CHECK: @dx.op.bufferStore.i32({{.*}}, i32 undef, i32 0, i32 [[SLICE:%[^,]+]], i32 undef, i32 undef, i8 3)
// CHECK-NEXT: @dx.op.storePrimitiveOutput.i32(i32 172, i32 1, i32 0, i8 0, i32 [[SLICE]],
// CHECK: @dx.op.bufferStore.i32({{.*}}, i32 undef, i32 0, i32 [[CULLED:%[^,]+]], i32 undef, i32 undef, i8 3)
// CHECK-NEXT: @dx.op.storePrimitiveOutput.i32(i32 172, i32 2, i32 0, i8 0, i32 [[CULLED]],
