// dxc: -T lib_6_6
// expect: every function of a library is checked, and so is what comes in through a payload.
struct Payload { float distance; };
export float falloff(float distance) { return rsqrt(distance); }

[shader("miss")]
void sky(inout Payload p) { p.distance = log2(p.distance); }

// RUN: dxil-opt %dxil -passes=check-nan -o %t.dxil
// RUN: msdxc validate %t.dxil
// RUN: dxil-opt %t.dxil -S | FileCheck %s

// CHECK-LABEL: define float @"\01?falloff
// CHECK: @dx.op.createHandleForLib
// CHECK: @dx.op.atomicBinOp.i32(
// CHECK-LABEL: define void @"\01?sky
// CHECK: [[DISTANCE:%.+]] = load float
// CHECK-NEXT: bitcast float [[DISTANCE]] to i32
// CHECK-COUNT-2: call i32 @dx.op.atomicBinOp.i32(
