// dxc: -T lib_6_3
// expect: an array of arrays has one index in a library too.
Texture2D<float> grid[2][3] : register(t0);

export float pick(uint row, uint column) { return grid[row][column][uint2(0, 0)]; }

// RUN: dxil-opt %dxil -passes=track-access -o %t.dxil --manifest - | FileCheck %s --check-prefix=SLOTS
// RUN: msdxc validate %t.dxil
// RUN: msdxc disasm %t.dxil | FileCheck %s
// SLOTS: "name":"grid","register":"t0, space0","first":1,"length":6
// CHECK: mul i32 %row, 3
// CHECK: i32 6) {{.*}}UMin
// CHECK: atomicBinOp
