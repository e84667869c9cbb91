// dxc: -T gs_6_0 -E main
// expect: a valid shader that emits nothing; the validator still wants SV_Position written.
cbuffer Settings : register(b0) { bool isVisible; };
struct Vertex { float4 position : SV_Position; };

[maxvertexcount(1)]
void main(point Vertex input[1], inout PointStream<Vertex> stream) {
  if (isVisible) stream.Append(input[0]);
}

// RUN: dxil-opt %dxil -passes='specialize<isVisible=0>' -o %t.dxil
// RUN: msdxc validate %t.dxil
// RUN: dxil-opt %t.dxil -S | FileCheck %s --implicit-check-not=emitStream
// CHECK-COUNT-4: call void @dx.op.storeOutput.f32({{.*}}, float 0.0
