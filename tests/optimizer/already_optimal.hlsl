// dxc: -T vs_6_0 -E main
// expect: a shader that cannot be improved keeps its bytes, and its text keeps `nsw`.
int main(int a : A, int b : B) : SUM { return a + b; }

// RUN: dxil-opt %dxil -O -passes=gvn,instcombine | cmp - %dxil
// RUN: dxil-opt %dxil -O -S | FileCheck %s
// CHECK: add nsw i32
