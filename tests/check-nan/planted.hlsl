// dxc: -T cs_6_0 -E main -Zi -Qembed_debug
// expect: three instructions are checked, and each is known by its line: the load, the root, the division.
RWStructuredBuffer<float> values : register(u0);

[numthreads(4, 1, 1)]
void main(uint t : SV_GroupIndex) {
  float x = values[t];
  float root = sqrt(x);
  values[t] = 1 / root;
}

// RUN: dxil-opt %dxil -passes=check-nan -o %t.dxil --report %t.json
// RUN: msdxc validate %t.dxil
// RUN: msdxc disasm %t.dxil | FileCheck %s
// RUN: FileCheck %s --check-prefix=REPORT < %t.json

// CHECK: @dx.op.atomicBinOp.i32({{.*}} line:7
// CHECK: @dx.op.atomicBinOp.i32({{.*}} line:8
// CHECK: @dx.op.atomicBinOp.i32({{.*}} line:9
// REPORT: "buffer_size":36
