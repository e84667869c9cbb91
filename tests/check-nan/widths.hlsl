// dxc: -T cs_6_0 -E main
// expect: doubles are tested without 64-bit integers, and minimum-precision values without a cast of their bits.
RWStructuredBuffer<double> doubles : register(u0);
RWBuffer<min16float> halves : register(u1);

[numthreads(4, 1, 1)]
void main(uint t : SV_GroupIndex) {
  doubles[t] *= doubles[t + 4];
  halves[t] = min16float(t) * halves[t];
}

// RUN: dxil-opt %dxil -passes=check-nan -o %t.dxil
// RUN: msdxc validate %t.dxil
// RUN: dxil-opt %t.dxil -S | FileCheck %s

// CHECK: [[PRODUCT:%.+]] = fmul fast double
// CHECK-NEXT: @dx.op.splitDouble.f64(i32 102, double [[PRODUCT]])
// CHECK: icmp uge i32 %{{.+}}, 2146435072
// CHECK: [[HALF:%.+]] = fmul fast half
// CHECK-NEXT: fpext half [[HALF]] to float
