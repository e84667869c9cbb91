// dxc: -T ps_6_0 -E main -Od
// expect: masks stay in 32 bits, since a minimum-precision integer may have more than 16.
min16uint4 main(nointerpolation min16uint small : SMALL, nointerpolation uint word : WORD) : SV_Target {
  switch (word & 0xffff) {
    case 1: return small;
    case 40000: return small + 1;
    case 50000: return small + 2;
  }
  return 0;
}

// RUN: dxil-opt %dxil -O -o %t.dxil
// RUN: msdxc validate %t.dxil
// RUN: msdxc disasm %t.dxil | FileCheck %s

// CHECK: [[LOW:%.+]] = and i32 %{{.+}}, 65535
// CHECK-NEXT: switch i32 [[LOW]],
// CHECK: i32 40000, label
