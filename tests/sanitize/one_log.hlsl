// dxc: -T cs_6_0
// expect: passes share one log and leave each other's code alone, also when they run one by one.
RWStructuredBuffer<float> values : register(u0);

[RootSignature("DescriptorTable(UAV(u0))")] [numthreads(8, 1, 1)]
void main(uint t : SV_DispatchThreadID) { values[t] = 1.0 / t; }

// RUN: dxil-opt %dxil -S -o %t.ll
// RUN: %opt %t.ll -S -passes='check-outputs<space=7>,check-bounds' -o %t.out.ll
// RUN: FileCheck %s < %t.out.ll
// CHECK-COUNT-1: call %dx.types.Dimensions @dx.op.getDimensions
// CHECK-NOT: call %dx.types.Dimensions
// CHECK: !dxil-opt.manifest =
// CHECK: !"DxilOptLog", i32 7, i32 0
// CHECK-NOT: !"DxilOptLog

// RUN: dxil-opt %t.ll -S -passes=check-outputs | dxil-opt -S -passes=check-bounds \
// RUN:   | dxil-opt -o %t.dxil --manifest - | FileCheck %s --check-prefix=MANIFEST
// RUN: msdxc validate %t.dxil
// RUN: dxil-opt %t.dxil --root-signature | FileCheck %s --check-prefix=ROOT
// MANIFEST: is stored to `values`
// MANIFEST-NEXT: write of element
// ROOT: UAV(u0, space={{ ?}}65001
// ROOT-NOT: 65001

// RUN: (! dxil-opt %dxil -passes='check-outputs<space=7>,check-bounds<space=8>' -o %t.no) 2>&1 \
// RUN:   | FileCheck %s --check-prefix=TWO
// TWO: share one log, but its option `space` has two values
// RUN: (! dxil-opt %t.dxil -passes=sanitize -o %t.no) 2>&1 | FileCheck %s --check-prefix=AGAIN
// AGAIN: u0, space65001 is in use by `DxilOptLog`
