// dxc: -T cs_6_9 -E main
// expect: each component of a native vector is tested against the same component of the operands.
RWStructuredBuffer<float2> values : register(u0);

[numthreads(4, 1, 1)]
void main(uint t : SV_GroupIndex) { values[t] = sqrt(values[t]); }

// RUN: dxil-opt %dxil -passes=check-nan -o %t.dxil
// RUN: msdxc validate %t.dxil
// RUN: dxil-opt %t.dxil -S | FileCheck %s

// CHECK: [[ROOT:%.+]] = call <2 x float> @dx.op.unary.v2f32(i32 24, <2 x float> [[X:%.+]]){{ *;}}
// CHECK: extractelement <2 x float> [[ROOT]], i32 0
// CHECK: extractelement <2 x float> [[X]], i32 0
// CHECK: @dx.op.atomicBinOp.i32(
// CHECK: extractelement <2 x float> [[ROOT]], i32 1
// CHECK: extractelement <2 x float> [[X]], i32 1
// CHECK: @dx.op.atomicBinOp.i32(
