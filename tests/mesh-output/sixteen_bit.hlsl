// dxc: -T ms_6_6 -E main -enable-16bit-types
// expect: the captured values decode to what was written: offset is -3, -2, -1 (not 65533...),
//   bone is 40000 and above (not negative), and the half colour keeps its exact bits.
struct Vertex {
  float4 pos : SV_Position;
  half2 colour : COLOR0;
  nointerpolation int16_t offset : OFFSET;
  nointerpolation uint16_t bone : BONE;
  nointerpolation int layer : LAYER;
};

[outputtopology("triangle")]
[numthreads(3, 1, 1)]
void main(uint t : SV_GroupIndex, out vertices Vertex verts[3], out indices uint3 tris[1]) {
  SetMeshOutputCounts(3, 1);
  verts[t].pos = float4(t == 1, t == 2, 0, 1);
  verts[t].colour = half2(half(t) * 0.5h, -1.5h);
  verts[t].offset = int16_t(t) - int16_t(3);
  verts[t].bone = uint16_t(40000 + t);
  verts[t].layer = -int(t);
  tris[0] = uint3(0, 1, 2);
}

// RUN: dxil-opt %dxil -passes='mesh-output<records=pix>' -o %t.dxil
// RUN: msdxc validate %t.dxil
// RUN: dxil-opt %t.dxil -S | FileCheck %s

// The decoder restores signs from the signature; tests/capture/mesh.rs checks that side.
// CHECK: [[HALF:%.+]] = bitcast half %{{.+}} to i16
// CHECK-NEXT: [[BITS:%.+]] = zext i16 [[HALF]] to i32
// CHECK: @dx.op.bufferStore.i32({{.*}}, i32 5, i32 0, i32 %FlatGroupID, i32 1, i8 15)
// CHECK: @dx.op.bufferStore.i32({{.*}}, i32 0, i32 0, i32 [[BITS]],
// -1.5 is 0xBE00.
// CHECK: @dx.op.bufferStore.i32({{.*}}, i32 0, i32 1, i32 48640,
// CHECK: @dx.op.bufferStore.i32({{.*}}, i32 4, i32 0, i32 %FlatGroupID, i32 2, i8 15)
// CHECK: @dx.op.bufferStore.i32({{.*}}, i32 4, i32 0, i32 %FlatGroupID, i32 3, i8 15)
// CHECK: @dx.op.bufferStore.i32({{.*}}, i32 2, i32 0, i32 %FlatGroupID, i32 4, i8 15)
