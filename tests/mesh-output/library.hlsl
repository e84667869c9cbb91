// dxc: -T lib_6_8
// expect: both mesh shaders and both amplification shaders are instrumented, although those share
//   one payload variable. The pixel shader is left alone.
struct Payload { uint first; };
struct Vertex { float4 pos : SV_Position; };
groupshared Payload payload;

[shader("amplification")] [numthreads(1, 1, 1)]
void few(uint g : SV_GroupID) {
  payload.first = g;
  DispatchMesh(2, 1, 1, payload);
}

[shader("amplification")] [numthreads(1, 1, 1)]
void many(uint g : SV_GroupID) {
  payload.first = 64 * g;
  DispatchMesh(64, 1, 1, payload);
}

[shader("mesh")] [outputtopology("triangle")] [numthreads(3, 1, 1)]
void faces(uint t : SV_GroupIndex, in payload Payload p,
           out vertices Vertex verts[3], out indices uint3 tris[1]) {
  SetMeshOutputCounts(3, 1);
  verts[t].pos = float4(t == 1, t == 2, p.first, 1);
  tris[0] = uint3(0, 1, 2);
}

[shader("mesh")] [outputtopology("line")] [numthreads(2, 1, 1)]
void edges(uint t : SV_GroupIndex, in payload Payload p,
           out vertices Vertex verts[2], out indices uint2 segments[1]) {
  SetMeshOutputCounts(2, 1);
  verts[t].pos = float4(t, 0, p.first, 1);
  segments[0] = uint2(0, 1);
}

[shader("pixel")]
float4 shade(Vertex v) : SV_Target { return v.pos; }

// RUN: dxil-opt %dxil -passes='amplification-id,mesh-output<expand-payload>' -o %t.dxil
// RUN: msdxc validate %t.dxil
// RUN: dxil-opt %t.dxil -S | FileCheck %s

// CHECK-LABEL: define void @few(
// CHECK: @dx.op.dispatchMesh.PIX_AS2MS_Expanded_Type
// CHECK-LABEL: define void @many(
// CHECK: @dx.op.dispatchMesh.PIX_AS2MS_Expanded_Type
// CHECK-LABEL: define void @faces(
// CHECK: @dx.op.createHandleForLib
// CHECK: @dx.op.bufferStore.i32({{.*}}, i32 %Launcher,
// CHECK-LABEL: define void @edges(
// CHECK: @dx.op.bufferStore.i32({{.*}}, i32 %Launcher,
// CHECK-LABEL: define void @shade(
// CHECK-NOT: Handle
// CHECK: ret void
