// dxc: -T ms_6_9 -E main
// expect: the payload is already 16384 bytes. Expansion is refused with a message naming the limit;
//   without expansion the outputs are captured as usual.
struct Payload { float4 centres[1024]; };
struct Vertex { float4 pos : SV_Position; };

[outputtopology("triangle")]
[numthreads(3, 1, 1)]
void main(uint t : SV_GroupIndex, uint g : SV_GroupID, in payload Payload p,
          out vertices Vertex verts[3], out indices uint3 tris[1]) {
  SetMeshOutputCounts(3, 1);
  float4 c = p.centres[g];
  verts[t].pos = float4(c.xyz + c.w * float3(t == 1, t == 2, 0), 1);
  tris[0] = uint3(0, 1, 2);
}

// RUN: dxil-opt %dxil -passes=mesh-output -o %t.dxil
// RUN: msdxc validate %t.dxil
// RUN: dxil-opt %t.dxil -S | FileCheck %s

// CHECK-COUNT-4: @dx.op.bufferStore.i32({{.*}}, i32 undef, i32 1297285379,
// CHECK: = !{!{{[0-9]+}}, i32 3, i32 1, i32 2, i32 16384}

// RUN: not dxil-opt %dxil -passes='mesh-output<expand-payload>' -o %t.no 2>&1 | FileCheck %s --check-prefix=LIMIT
// LIMIT: the payload of `main` would grow from 16384 to 16400 bytes, past the limit of 16384
