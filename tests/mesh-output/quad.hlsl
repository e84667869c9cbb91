// dxc: -T ms_6_5 -E main
// expect: the capture holds every component of 4 vertices and both triangles for each group, tagged
//   with a group number that is unique in a 3-D dispatch. The shader's own outputs are unchanged.
struct Vertex { float4 pos : SV_Position; float2 uv : TEXCOORD0; };

[outputtopology("triangle")]
[numthreads(4, 1, 1)]
void main(uint t : SV_GroupIndex, uint3 group : SV_GroupID,
          out vertices Vertex verts[4], out indices uint3 tris[2]) {
  SetMeshOutputCounts(4, 2);
  float2 corner = float2(t & 1, t >> 1);
  verts[t].pos = float4((group.xy + corner) * 0.25 - 1, group.z * 0.125, 1);
  verts[t].uv = corner;
  if (t < 2)
    tris[t] = t == 0 ? uint3(0, 1, 2) : uint3(2, 1, 3);
}

// RUN: dxil-opt %dxil -passes=mesh-output -o %t.all.dxil --report %t.json
// RUN: dxil-opt %dxil -passes='hlsl-dxil-pix-meshshader-output-instrumentation<UAVSize=131072;dispatchArgY=5;dispatchArgZ=7>' -o %t.pix.dxil
// RUN: msdxc validate %t.all.dxil %t.pix.dxil
// RUN: FileCheck %s --check-prefix=REPORT < %t.json
// RUN: dxil-opt %t.all.dxil -S | FileCheck %s
// RUN: dxil-opt %t.pix.dxil -S | FileCheck %s --check-prefix=PIX

// REPORT: "binding":"u0, space65000"{{.*}}"buffer_size":1048576

// CHECK: [[Z:%.+]] = shl i32 %GroupIdZ, 16
// CHECK: %PackedYZ = or i32 %GroupIdY, [[Z]]
// CHECK-COUNT-6: @dx.op.storeVertexOutput.f32(
// A record of indices: its tag, no view and no launcher, then the group.
// CHECK: @dx.op.bufferStore.i32({{.*}}, i32 undef, i32 1297285377, i32 0, i32 0, i32 0, i8 15)
// CHECK: @dx.op.bufferStore.i32({{.*}}, i32 undef, i32 %GroupIdX, i32 %PackedYZ,
// CHECK: call void @dx.op.emitIndices(

// PIX: [[ROWS:%.+]] = mul i32 %GroupIdX, 5
// PIX: [[ROW:%.+]] = add i32 [[ROWS]], %GroupIdY
// PIX: [[CELLS:%.+]] = mul i32 [[ROW]], 7
// PIX: %FlatGroupID = add i32 [[CELLS]], %GroupIdZ
// PIX-COUNT-6: @dx.op.bufferStore.i32({{.*}}, i32 undef, i32 3, i32 0, i32 %FlatGroupID,
// PIX: @dx.op.atomicBinOp.i32(i32 78, %dx.types.Handle %PIX_DebugUAV_Handle, i32 0, i32 98304, i32 undef, i32 undef, i32 28)
// PIX: @dx.op.bufferStore.i32({{.*}}, i32 undef, i32 1, i32 0, i32 %FlatGroupID,
// PIX: %struct.RWByteAddressBuffer* undef, !"{{.*}}", i32 -2, i32 0, i32 1, i32 11,

// RUN: not dxil-opt %dxil -passes='mesh-output<uav-size=4096>' -o %t.no 2>&1 | FileCheck %s --check-prefix=SMALL
// SMALL: `uav-size` must be an integer from 65576 to 2147483648
// RUN: not dxil-opt %dxil -passes='mesh-output<uav-size=100001>' -o %t.no 2>&1 | FileCheck %s --check-prefix=RAGGED
// RAGGED: uav-size must be a multiple of 4
// RUN: not dxil-opt %t.all.dxil -passes=mesh-output -o %t.no 2>&1 | FileCheck %s --check-prefix=TWICE
// TWICE: u0, space65000 is in use
// RUN: not dxil-opt %dxil -passes=amplification-id -o %t.no 2>&1 | FileCheck %s --check-prefix=STAGE
// STAGE: amplification-id{{.*}}mesh

// RUN: dxil-opt %dxil -passes='mesh-output<expand-payload>' -o %t.same.dxil 2>&1 | FileCheck %s --check-prefix=NO-PAYLOAD
// RUN: cmp %t.same.dxil %t.all.dxil
// NO-PAYLOAD: warning{{.*}}`main` declares no payload
