// dxc: -T cs_6_0
// expect: a loop that a constant makes endless is no error, since the shader may never get there.
cbuffer C : register(b0) { uint stops; };
RWStructuredBuffer<uint> o : register(u0);

[numthreads(1, 1, 1)]
void main() {
  if (o[0] == 7) do o[1] += 1; while (stops == 0);
  o[2] = 42;
}

// RUN: dxil-opt %dxil -passes='specialize<stops=0>' -o %t.dxil
// RUN: msdxc validate %t.dxil
// RUN: dxil-opt %t.dxil -O -S | FileCheck %s

// CHECK:      [[WORD:%.+]] = load i32, {{.*}}@dx.break.cond
// CHECK-NEXT: [[GOES_ON:%.+]] = icmp eq i32 [[WORD]], 0
// CHECK-DAG:  br i1 [[GOES_ON]],
// CHECK-DAG:  i32 2, i32 0, i32 42,
