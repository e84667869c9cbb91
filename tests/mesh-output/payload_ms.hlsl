// dxc: -T ms_6_5 -E main
// expect: with payload expansion (pair: payload_as), the declared payload size grows to match and
//   groups launched by different amplification groups carry different tags.
struct Payload { uint visible[32]; };
struct Vertex { float4 pos : SV_Position; };
StructuredBuffer<float4> bounds : register(t0);

[outputtopology("triangle")]
[numthreads(3, 1, 1)]
void main(uint t : SV_GroupIndex, uint g : SV_GroupID, in payload Payload p,
          out vertices Vertex verts[3], out indices uint3 tris[1]) {
  SetMeshOutputCounts(3, 1);
  float4 b = bounds[p.visible[g]];
  verts[t].pos = float4(b.xyz + b.w * float3(t == 1, t == 2, 0), 1);
  tris[0] = uint3(0, 1, 2);
}

// RUN: dxil-opt %dxil -passes='mesh-output<expand-payload>' -o %t.dxil
// RUN: msdxc validate %t.dxil
// RUN: dxil-opt %t.dxil -S | FileCheck %s

// CHECK: %PIX_AS2MS_Expanded_Type = type { %struct.Payload, i32, i32, i32, i32 }
// CHECK: %ExpandedPayload = call %PIX_AS2MS_Expanded_Type* @dx.op.getMeshPayload.PIX_AS2MS_Expanded_Type(
// CHECK: [[X:%.+]] = getelementptr {{.*}} %ExpandedPayload, i32 0, i32 1
// CHECK: %Launcher = load i32, i32* [[X]]
// CHECK-NOT: @dx.op.getMeshPayload
// CHECK: @dx.op.bufferStore.i32({{.*}}, i32 1297285382, i32 0, i32 %Launcher, i32 %PackedYZ,
// CHECK: getelementptr {{.*}} %ExpandedPayload, i32 0, i32 0, i32 0, i32 %
// CHECK: = !{!{{[0-9]+}}, i32 3, i32 1, i32 2, i32 144}
