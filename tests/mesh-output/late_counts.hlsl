// dxc: -T ms_6_5 -E main
// expect: the validator accepts outputs that are written before SetMeshOutputCounts in one block
//   with it, so no pass may split the block between them.
struct Vertex { float4 pos : SV_Position; };

[outputtopology("triangle")]
[numthreads(3, 1, 1)]
void main(uint t : SV_GroupIndex, out vertices Vertex verts[3], out indices uint3 tris[1]) {
  tris[0] = uint3(0, 1, 2);
  verts[t].pos = sqrt(t);
  SetMeshOutputCounts(3, 1);
}

// RUN: dxil-opt %dxil -passes=mesh-output -o %t.dxil
// RUN: dxil-opt %dxil -passes=check-nan -o %t.nan.dxil
// RUN: msdxc validate %t.dxil %t.nan.dxil
// RUN: dxil-opt %t.dxil -S | FileCheck %s --check-prefixes=CHECK,MESH
// RUN: dxil-opt %t.nan.dxil -S | FileCheck %s --check-prefixes=CHECK,NAN

// CHECK: call void @dx.op.emitIndices(
// CHECK-NOT: br i1
// CHECK: call void @dx.op.setMeshOutputCounts(
// MESH: br i1 %IsFirstThread, label %RecordCounts,
// NAN: [[BAD:%.+]] = icmp uge i32 %{{.+}}, 2139095040
// NAN-NEXT: br i1 [[BAD]],

// A range puts each record in a block of its own.
// RUN: dxil-opt %dxil -passes='mesh-output<groups=1>' -o %t.range.dxil
// RUN: msdxc validate %t.range.dxil
// RUN: not dxil-opt %dxil -passes='mesh-output<amplification-groups=1>' -o %t.no 2>&1 | FileCheck %s --check-prefix=ALONE
// ALONE: `amplification-groups` needs a payload, and `expand-payload`
