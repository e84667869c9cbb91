// dxc: -T gs_6_0
// expect: a geometry shader with one instance does not ask for its number, which vkd3d cannot read.
struct Vertex { float4 position : SV_Position; };

[maxvertexcount(1)]
void main(point Vertex corners[1], inout PointStream<Vertex> points) {
  Vertex moved = {1 / corners[0].position};
  points.Append(moved);
}

// RUN: dxil-opt %dxil -passes=sanitize -o %t.dxil
// RUN: msdxc validate %t.dxil
// RUN: dxil-opt %t.dxil -S | FileCheck %s --implicit-check-not=gsInstanceID
// CHECK: call i32 @dx.op.primitiveID
