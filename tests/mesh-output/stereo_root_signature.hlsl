// dxc: -T ms_6_7 -E main
// expect: the output validates, and records from the two views can be told apart. An embedded root
//   signature that is kept covers the capture buffer; if it cannot be kept, the user is told.
struct Vertex { float4 pos : SV_Position; };
cbuffer Eyes : register(b0) { float4x4 eyeTransform[2]; };

[RootSignature("CBV(b0, visibility=SHADER_VISIBILITY_MESH)")]
[outputtopology("triangle")]
[numthreads(3, 1, 1)]
void main(uint t : SV_GroupIndex, uint view : SV_ViewID,
          out vertices Vertex verts[3], out indices uint3 tris[1]) {
  SetMeshOutputCounts(3, 1);
  verts[t].pos = mul(eyeTransform[view], float4(t == 1, t == 2, 1, 1));
  tris[0] = uint3(0, 1, 2);
}

// RUN: dxil-opt %dxil -passes=mesh-output -o %t.dxil --report %t.json
// RUN: dxil-opt %dxil -passes=hlsl-dxil-pix-meshshader-output-instrumentation -o %t.pix.dxil 2>&1 | FileCheck %s --check-prefix=DROPPED
// RUN: msdxc validate %t.dxil %t.pix.dxil
// RUN: dxil-opt %t.dxil -S | FileCheck %s
// RUN: FileCheck %s --check-prefix=REPORT < %t.json

// CHECK: %ViewId = call i32 @dx.op.viewID.i32(i32 138)
// CHECK: @dx.op.bufferStore.i32({{.*}}, i32 undef, i32 1297285379, i32 %ViewId,
// REPORT: "root_parameter_index":1
// DROPPED: warning{{.*}}reserved space
