// dxc: -T lib_6_3
// expect: arrays of arrays, and resources that are handed to other code, are tracked in a library.
Texture2D<float> grid[2][3] : register(t0);
RWByteAddressBuffer words : register(u0);
float elsewhere(RWByteAddressBuffer buffer);

export float pick(uint row, uint column) { return grid[row][column][uint2(0, 0)]; }
export float hand_over() { return elsewhere(words); }

// RUN: dxil-opt %dxil -passes=track-access -o %t.dxil --manifest - | FileCheck %s --check-prefix=SLOTS
// RUN: msdxc validate %t.dxil
// RUN: msdxc disasm %t.dxil | FileCheck %s
// SLOTS: "name":"words","register":"u0, space0","first":1,"length":1
// SLOTS-SAME: "name":"grid","register":"t0, space0","first":3,"length":6

// CHECK-LABEL: define {{.*}}pick
// CHECK: mul i32 %row, 3
// CHECK: i32 6) {{.*}}UMin
// CHECK: atomicBinOp
// Slot 1 is read and written.
// CHECK-LABEL: define {{.*}}hand_over
// CHECK: atomicBinOp{{.*}}, i32 12)
// CHECK: call {{.*}}elsewhere
