// dxc: -T ps_6_0 -Zi -Qembed_debug
// Where LLVM has dropped the debug info, the embedded source goes too.
// RUN: dxil-opt %dxil -S | opt -opaque-pointers=1 -strip-debug -S | dxil-opt -o %t.dxil 2>&1 | FileCheck %s --check-prefix=WARNING
// RUN: msdxc validate %t.dxil
// RUN: msdxc disasm %t.dxil | FileCheck %s --implicit-check-not=dx.source

// WARNING: warning: {{.*}}the debug info is gone
// CHECK: storeOutput
float4 main(float4 colour : COLOUR) : SV_Target { return colour * 2; }
