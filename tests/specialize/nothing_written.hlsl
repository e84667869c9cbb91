// dxc: -T gs_6_0 -E main
// expect: a result that the validator would reject is an error.
cbuffer Settings : register(b0) { bool isVisible; };
struct Vertex { float4 position : SV_Position; };

[maxvertexcount(1)]
void main(point Vertex input[1], inout PointStream<Vertex> stream) {
  if (isVisible) stream.Append(input[0]);
}

// RUN: not dxil-opt %dxil -passes='specialize<isVisible=0>' -o %t.dxil 2>&1 | FileCheck %s
// RUN: test ! -e %t.dxil
// CHECK: no code is left that writes all of SV_Position
