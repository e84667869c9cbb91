// dxc: -T ms_6_5 -E main
// expect: the payload is declared but never read. With payload expansion (pair: payload_as) the
//   outputs are still captured and the declared size still matches the amplification shader's.
struct Payload { uint visible[32]; };
struct Vertex { float4 pos : SV_Position; };

[outputtopology("triangle")]
[numthreads(3, 1, 1)]
void main(uint t : SV_GroupIndex, uint g : SV_GroupID, in payload Payload p,
          out vertices Vertex verts[3], out indices uint3 tris[1]) {
  SetMeshOutputCounts(3, 1);
  verts[t].pos = float4(g * 0.05 + (t == 1) * 0.04, (t == 2) * 0.04, 0, 1);
  tris[0] = uint3(0, 1, 2);
}

// RUN: dxil-opt %dxil -passes='mesh-output<expand-payload>' -o %t.dxil
// RUN: msdxc validate %t.dxil
// RUN: dxil-opt %t.dxil -S | FileCheck %s

// CHECK: %PIX_AS2MS_Expanded_Type = type { [32 x i32], i32, i32, i32, i32 }
// CHECK: [[X:%.+]] = getelementptr {{.*}} %ExpandedPayload, i32 0, i32 1
// CHECK: %Launcher = load i32, i32* [[X]]
// CHECK: @dx.op.bufferStore.i32({{.*}}, i32 1297285379, i32 0, i32 %Launcher,
// CHECK: = !{!{{[0-9]+}}, i32 3, i32 1, i32 2, i32 144}
