// dxc: -T ms_6_8 -E main
// expect: the output validates although the shader emits no primitive. The capture shows one vertex
//   and zero triangles per group, and the shader's own UAV write still happens.
struct Vertex { float4 pos : SV_Position; };
RWByteAddressBuffer groupsSeen : register(u0);

[outputtopology("triangle")]
[numthreads(1, 1, 1)]
void main(uint g : SV_GroupID, out vertices Vertex verts[1], out indices uint3 tris[1]) {
  SetMeshOutputCounts(1, 0);
  verts[0].pos = float4(g, 0, 0, 1);
  groupsSeen.InterlockedAdd(0, 1);
}

// RUN: dxil-opt %dxil -passes=mesh-output -o %t.dxil
// RUN: msdxc validate %t.dxil
// RUN: dxil-opt %t.dxil -S | FileCheck %s

// CHECK: %PIX_DebugUAV_Handle = call %dx.types.Handle @dx.op.annotateHandle(
// CHECK: @dx.op.bufferStore.i32({{.*}}, i32 undef, i32 1297285382,
// CHECK: @dx.op.bufferStore.i32({{.*}}, i32 %PackedYZ, i32 1, i32 0, i8 15)
// CHECK-COUNT-4: call void @dx.op.storeVertexOutput.f32(
// CHECK: @dx.op.atomicBinOp.i32(i32 78, %dx.types.Handle %{{[0-9]+}}, i32 0, i32 0, i32 undef, i32 undef, i32 1)
// CHECK-NOT: emitIndices
