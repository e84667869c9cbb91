// dxc: -T lib_6_3
// expect: each entry point of a served stage has its own site, and no other has one.
struct Vertex { float4 position : SV_Position; };

[shader("vertex")] float4 place(float4 position : POSITION) : SV_Position { return position; }

[shader("geometry")] [maxvertexcount(1)]
void copy(point Vertex from[1], inout PointStream<Vertex> to) { to.Append(from[0]); }

[shader("pixel")] float4 shade() : SV_Target { return 1; }

// RUN: dxil-opt %dxil -passes=vertex-output -o %t.dxil --manifest - \
// RUN:   | FileCheck %s --implicit-check-not=SV_Target
// RUN: msdxc validate %t.dxil
// CHECK-DAG: "entry":"place","source":"vertex"
// CHECK-DAG: "entry":"copy","source":{"geometry":{"stream":0,"strips":null}}
