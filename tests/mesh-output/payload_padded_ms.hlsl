// dxc: -T ms_6_6 -E main
// expect: after expansion this reads the launching group's id and the 8x4x2 launch size from where
//   payload_padded_as wrote them, although the two declare the 16 bytes differently.
struct Payload { uint words[4]; };
struct Vertex { float4 pos : SV_Position; };

[outputtopology("triangle")]
[numthreads(3, 1, 1)]
void main(uint t : SV_GroupIndex, uint3 g : SV_GroupID, in payload Payload p,
          out vertices Vertex verts[3], out indices uint3 tris[1]) {
  uint bit = g.x + 8 * g.y + 32 * g.z;
  uint shown = (p.words[g.z] >> (bit & 31)) & 1;
  SetMeshOutputCounts(3 * shown, shown);
  if (shown) {
    verts[t].pos = float4((p.words[2] + bit) * 0.01 + (t == 1), t == 2, 0, 1);
    tris[0] = uint3(0, 1, 2);
  }
}

// RUN: dxil-opt %dxil -passes='hlsl-dxil-pix-meshshader-output-instrumentation<expand-payload=1>' -o %t.dxil
// RUN: msdxc validate %t.dxil
// RUN: dxil-opt %t.dxil -S | FileCheck %s

// CHECK-DAG: %struct.Payload = type { [4 x i32] }
// CHECK-DAG: %PIX_AS2MS_Expanded_Type = type { %struct.Payload, i32, i32, i32, i32 }
// CHECK: getelementptr {{.*}} %ExpandedPayload, i32 0, i32 1
// CHECK-NEXT: [[ID:%.+]] = load i32
// CHECK-NEXT: getelementptr {{.*}} %ExpandedPayload, i32 0, i32 2
// CHECK-NEXT: [[Y:%.+]] = load i32
// CHECK-NEXT: getelementptr {{.*}} %ExpandedPayload, i32 0, i32 3
// CHECK-NEXT: [[Z:%.+]] = load i32
// CHECK: mul i32 %GroupIdX, [[Y]]
// CHECK: mul i32 %{{.+}}, [[Z]]
// CHECK: @dx.op.bufferStore.i32({{.*}}, i32 3, i32 [[ID]], i32 %FlatGroupID,
// CHECK: = !{!{{[0-9]+}}, i32 3, i32 1, i32 2, i32 32}
