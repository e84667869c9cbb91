// dxc: -T ms_6_5 -E main
// expect: the payload has room to grow, but with the outputs it already takes the 47 KiB allowed.
//   Expansion is refused with a message naming the limit.
struct Payload { float4 centres[960]; };
struct Vertex { float4 pos : SV_Position; float4 extras[7] : EXTRA; };

[outputtopology("triangle")]
[numthreads(128, 1, 1)]
void main(uint t : SV_GroupIndex, in payload Payload p,
          out vertices Vertex verts[256], out indices uint3 tris[1]) {
  SetMeshOutputCounts(128, 0);
  verts[t] = (Vertex)p.centres[t].x;
}

// RUN: not dxil-opt %dxil -passes='mesh-output<expand-payload>' -o %t.no 2>&1 | FileCheck %s
// CHECK: the expanded payload and the outputs of `main` would take 48144 bytes, past the limit of 48128
