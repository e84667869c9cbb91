// dxc: -T lib_6_3
// LLVM takes apart a matrix that is passed by value, which DXIL allows only in memory.
// RUN: dxil-opt %dxil -S | opt -opaque-pointers=0 -O2 -S | tee %t.ll | dxil-opt -passes=legalize -o %t.dxil
// RUN: grep -q extractvalue %t.ll && grep -q insertvalue %t.ll
// RUN: msdxc validate %t.dxil
// RUN: msdxc disasm %t.dxil | FileCheck %s --implicit-check-not=extractvalue --implicit-check-not=insertvalue

// CHECK: store %class.matrix.float.2.2 %m, %class.matrix.float.2.2*
// CHECK: [[RESULT:%.+]] = load %class.matrix.float.2.2, %class.matrix.float.2.2*
// CHECK: ret %class.matrix.float.2.2 [[RESULT]]
export float2x2 flipped(float2x2 m) { return transpose(m) * 2; }
