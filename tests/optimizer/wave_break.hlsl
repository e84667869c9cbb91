// dxc: -T cs_6_0 -E main
// expect: the branch that keeps a wave operation inside its loop survives, in both loops.
RWStructuredBuffer<uint> words : register(u0);

[numthreads(8, 1, 1)]
void main(uint t : SV_GroupIndex) {
  uint key = words[t];
  for (;;) if (key == WaveReadLaneFirst(key)) { words[t] = WaveActiveSum(t); break; }
  for (;;) if (key / 2 == WaveReadLaneFirst(key / 2)) { words[t + 8] = WaveActiveSum(t); break; }
}

// RUN: dxil-opt %dxil -O -passes=gvn,sccp,instcombine,simplifycfg -S | FileCheck %s

// CHECK:      [[WORD:%.+]] = load i32, {{.*}}@dx.break.cond
// CHECK-NEXT: [[BREAKS:%.+]] = icmp eq i32 [[WORD]], 0
// CHECK:      @dx.op.waveActiveOp
// CHECK:      br i1 [[BREAKS]],
// CHECK:      @dx.op.waveActiveOp
// CHECK:      br i1 [[BREAKS]],
