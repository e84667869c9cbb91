// dxc: -T ms_6_5 -E main
// expect: with a 1 MiB buffer, every record of 8 full meshlets (over 64 KiB) is readable, as is each
//   group's vertex and triangle count, zero included. If the buffer fills, earlier records survive
//   and the reader can tell that some were lost.
struct Meshlet { uint firstVertex, vertexCount, firstTriangle, triangleCount; };
struct Vertex { float4 pos : SV_Position; float3 normal : NORMAL; };
StructuredBuffer<Meshlet> meshlets : register(t0);
StructuredBuffer<float3> positions : register(t1);
ByteAddressBuffer packedTriangles : register(t2);

[outputtopology("triangle")]
[numthreads(128, 1, 1)]
void main(uint t : SV_GroupIndex, uint g : SV_GroupID,
          out vertices Vertex verts[64], out indices uint3 tris[126]) {
  Meshlet m = meshlets[g];
  SetMeshOutputCounts(m.vertexCount, m.triangleCount);
  if (t < m.vertexCount) {
    float3 p = positions[m.firstVertex + t];
    verts[t].pos = float4(p, 1);
    verts[t].normal = normalize(p);
  }
  if (t < m.triangleCount) {
    uint w = packedTriangles.Load((m.firstTriangle + t) * 4);
    tris[t] = uint3(w, w >> 8, w >> 16) & 255;
  }
}

// RUN: dxil-opt %dxil -passes=mesh-output -o %t.dxil
// RUN: msdxc validate %t.dxil
// RUN: dxil-opt %t.dxil -S | FileCheck %s

// CHECK: call void @dx.op.setMeshOutputCounts(i32 168, i32 [[VERTICES:%[^,]+]], i32 [[TRIANGLES:%[^)]+]])
// CHECK: br i1 %IsFirstThread, label %RecordCounts,
// CHECK: RecordCounts:
// CHECK: %UAVIncResult = call i32 @dx.op.atomicBinOp.i32({{.*}}, i32 0, i32 1015808, i32 undef, i32 undef, i32 40)
// No mask: a record goes where it was reserved, or if it would end past 960 KiB, to the spill area.
// CHECK-NEXT: %Fits = icmp ule i32 %UAVIncResult, 983000
// CHECK-NEXT: %RecordOffset = select i1 %Fits, i32 %UAVIncResult, i32 983040
// CHECK-NEXT: @dx.op.bufferStore.i32({{.*}}, i32 %RecordOffset, i32 undef, i32 1297285382,
// CHECK: @dx.op.bufferStore.i32({{.*}}, i32 %PackedYZ, i32 [[VERTICES]], i32 [[TRIANGLES]], i8 15)
