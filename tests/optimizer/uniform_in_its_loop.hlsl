// dxc: -T cs_6_6
// expect: an access whose index is uniform only within an iteration stays in the loop.
cbuffer C : register(b0) { uint stopEarly; };
StructuredBuffer<uint> tables[] : register(t0);
RWStructuredBuffer<uint> o : register(u0);

[numthreads(8, 1, 1)]
void main(uint t : SV_GroupIndex) {
  for (uint i = 0; i < 8; ++i) {
    if (i >= t) {
      o[t] += tables[i][0];
      if (stopEarly) break;
    }
  }
}

// RUN: dxil-opt %dxil -passes='specialize<stopEarly=1>' -o %t.dxil
// RUN: msdxc validate %t.dxil
// RUN: dxil-opt %t.dxil -S | FileCheck %s

// CHECK:      [[WORD:%.+]] = load i32, {{.*}}@dx.break.cond
// CHECK-NEXT: [[BREAKS:%.+]] = icmp eq i32 [[WORD]], 0
// CHECK:      call void @dx.op.rawBufferStore
// CHECK-NEXT: br i1 [[BREAKS]],
