// dxc: -T ms_6_5 -E main
// expect: the output validates without native 16-bit types, and the minimum-precision colour and
//   signed offset decode to the values written (0, 0.5, 1 and -1, -2, -3).
struct Vertex {
  float4 pos : SV_Position;
  min16float shade : COLOR0;
  nointerpolation min16int offset : OFFSET;
};

[outputtopology("triangle")]
[numthreads(3, 1, 1)]
void main(uint t : SV_GroupIndex, out vertices Vertex verts[3], out indices uint3 tris[1]) {
  SetMeshOutputCounts(3, 1);
  verts[t].pos = float4(t == 1, t == 2, 0, 1);
  verts[t].shade = min16float(t * 0.5);
  verts[t].offset = min16int(-1 - int(t));
  tris[0] = uint3(0, 1, 2);
}

// RUN: dxil-opt %dxil -passes='mesh-output<records=pix>' -o %t.dxil
// RUN: msdxc validate %t.dxil
// RUN: dxil-opt %t.dxil -S | FileCheck %s

// CHECK: [[WIDE:%.+]] = fpext half [[SHADE:%.+]] to float
// CHECK-NEXT: [[BITS:%.+]] = bitcast float [[WIDE]] to i32
// CHECK: @dx.op.bufferStore.i32({{.*}}, i32 3, i32 0, i32 %FlatGroupID, i32 1, i8 15)
// CHECK: @dx.op.bufferStore.i32({{.*}}, i32 0, i32 0, i32 [[BITS]],
// CHECK-NEXT: @dx.op.storeVertexOutput.f16({{.*}}, half [[SHADE]],
// CHECK: zext i16 [[OFFSET:%.+]] to i32
// CHECK: @dx.op.bufferStore.i32({{.*}}, i32 4, i32 0, i32 %FlatGroupID, i32 2, i8 15)
// CHECK: @dx.op.storeVertexOutput.i16({{.*}}, i16 [[OFFSET]],
