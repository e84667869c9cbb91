// dxc: -T ps_6_2 -E main -enable-16bit-types
// expect: the position is read in the type that the shader declares, with a warning.
half4 main(half4 pos : SV_Position) : SV_Target {
  return pos;
}

// RUN: dxil-opt %dxil -passes='pixel-hit<rt-width=16;num-pixels=64>' -o %t.dxil 2>&1 | FileCheck %s --check-prefix=WARNING
// RUN: msdxc validate %t.dxil
// RUN: msdxc disasm %t.dxil | FileCheck %s

// CHECK: %XIndex = fptoui half %XPos to i32
// WARNING: the SV_Position of `main` has 16 bits
