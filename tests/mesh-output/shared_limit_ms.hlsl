// dxc: -T ms_6_5 -E main
// expect: the payload and group-shared memory together already fill a mesh shader's 28 KiB, so
//   expansion is refused. The validator does not check the sum.
struct Payload { uint data[1024]; };
struct Vertex { float4 p : SV_Position; };
groupshared uint scratch[6144];

[outputtopology("triangle")]
[numthreads(32, 1, 1)]
void main(uint t : SV_GroupIndex, in payload Payload p, out vertices Vertex v[32],
          out indices uint3 i[32]) {
  scratch[t * 100] = p.data[t];
  GroupMemoryBarrierWithGroupSync();
  SetMeshOutputCounts(32, 32);
  v[t].p = scratch[t * 7];
  i[t] = t;
}

// RUN: not dxil-opt %dxil -passes='mesh-output<expand-payload>' -o %t.no 2>&1 | FileCheck %s
// CHECK: payload and the group-shared memory of `main` would take 28688 bytes, past the limit of 28672
