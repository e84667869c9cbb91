// dxc: -T cs_6_0
// expect: each descriptor keeps the index that is the same in all lanes, not its per-lane equal.
StructuredBuffer<uint> tables[] : register(t0);
RWStructuredBuffer<uint> o : register(u0);

[numthreads(8, 1, 1)]
void main(uint t : SV_GroupIndex) {
  uint mine = t % 3, r = 0;
  for (;;) {
    uint first = WaveReadLaneFirst(mine);
    if (first == mine) { r = tables[first][0]; break; }
  }
  uint most = WaveActiveMax(t);
  [branch] if (t == most) r += tables[most][1];
  o[t] = r;
}

// RUN: dxil-opt %dxil -O -passes=gvn -S | FileCheck %s
// DXC's own optimiser replaces the second.
// RUN: msdxc compile %t.dxil -- -T cs_6_0 -Od %s
// RUN: dxil-opt %t.dxil -O -S | FileCheck %s --check-prefixes=CHECK,BOTH

// CHECK: [[FIRST:%.+]] = call i32 @dx.op.waveReadLaneFirst
// CHECK: @dx.op.createHandle(i32 57, i8 0, i32 0, i32 [[FIRST]], i1 false)
// BOTH:  [[MOST:%.+]] = call i32 @dx.op.waveActiveOp
// BOTH:  @dx.op.createHandle(i32 57, i8 0, i32 0, i32 [[MOST]], i1 false)
