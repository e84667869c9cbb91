// dxc: -T ps_6_0
// expect: each branch with a hint stays a branch, with its own hint and condition.
RWStructuredBuffer<float> log : register(u1);

float4 main(float4 colour : COLOR, float k : K, uint mode : MODE) : SV_Target {
  [branch] if (k > 0.5) colour.x = k * k;
  if (k > 2) { [branch] if (k < 3) log[1] = k; }
  [flatten] if (k > 4) { if (k < 5) log[0] = k; }
  [forcecase] switch (mode) { case 1: colour.z = 1; break; case 2: colour.z = 2; break; }
  return colour;
}

// RUN: dxil-opt %dxil -O -passes=simplifycfg -S | FileCheck %s
// RUN: msdxc compile %t.dxil -- -T ps_6_0 -Od %s
// RUN: dxil-opt %t.dxil -O -S | FileCheck %s --check-prefixes=CHECK,NESTED

// CHECK:      [[TEST:%.+]] = fcmp fast ogt float {{.*}}, 5.0{{0*}}e-01
// CHECK-NEXT: br i1 [[TEST]], {{.*}} !dx.controlflow.hints [[BRANCH:![0-9]+]]
// DXC's own optimiser merges the nested one.
// NESTED:      [[TEST:%.+]] = fcmp fast olt float {{.*}}, 3.0
// NESTED-NEXT: br i1 [[TEST]], {{.*}} !dx.controlflow.hints
// CHECK:      br i1 {{.*}} !dx.controlflow.hints [[FLATTEN:![0-9]+]]
// CHECK:      switch i32
// CHECK:      ], !dx.controlflow.hints [[CASES:![0-9]+]]
// CHECK:      [[BRANCH]] = {{.*}} i32 1}
// CHECK:      [[FLATTEN]] = {{.*}} i32 2}
// CHECK:      [[CASES]] = {{.*}} i32 5}
