// dxc: -T lib_6_6
// expect: a library's addresses are marked, and in a hit shader constants may be a record's own.
RWBuffer<float> results[8] : register(u0);
cbuffer Constants : register(b0) { uint slot; };
struct Payload { float value; };

[shader("raygeneration")] void generate() {
  results[slot][0] = 1;
  results[DispatchRaysIndex().x][1] = 2;
}

[shader("closesthit")] void hit(inout Payload payload, BuiltInTriangleIntersectionAttributes at) {
  results[slot][0] = 3;
  results[WaveReadLaneFirst(slot)][1] = 4;
}

// RUN: dxil-opt %dxil -passes=force-non-uniform -o %t.dxil
// RUN: msdxc validate %t.dxil
// RUN: msdxc disasm %t.dxil | grep ' = getelementptr.*results' | FileCheck %s

// CHECK:      i32 %{{[^ ,]+$}}
// CHECK-NEXT: !dx.nonuniform
// CHECK-NEXT: !dx.nonuniform
// CHECK-NEXT: i32 %{{[^ ,]+$}}
