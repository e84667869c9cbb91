// dxc: -T cs_6_0 -DDXIL_OPT_DEBUG
// expect: the compiler turns a literal's characters into constants, and no marker outlives the pass.
#include "../../include/dxil_opt.hlsli"
RWByteAddressBuffer words : register(u1);

[RootSignature("UAV(u1)" DXIL_OPT_ROOT_PARAMETER ", RootConstants(num32BitConstants=1, b5)")]
[numthreads(8, 1, 1)]
void main(uint t : SV_DispatchThreadID) {
  printf("é=%u", t);
  assert(t < 4);
  words.Store(4 * t, t);
}

// RUN: msdxc disasm %dxil | FileCheck %s --check-prefix=QUIRK
// QUIRK: DxilOptMarker
// QUIRK: i32 -686817264, i32 undef, i32 195, i32 169, i32 61, i32 37, i8 15)
// QUIRK-NEXT: i32 -686817264, i32 undef, i32 117, i32 0, i32 0, i32 0, i8 15)

// RUN: dxil-opt %dxil -passes=printf -o %t.dxil --manifest - | FileCheck %s --check-prefix=MANIFEST
// RUN: msdxc validate %t.dxil
// RUN: (msdxc reflect %t.dxil; msdxc disasm %t.dxil) \
// RUN:   | FileCheck %s --implicit-check-not=DxilOptMarker --implicit-check-not=DxilOptCodes --implicit-check-not=-68681
// MANIFEST: "format":"é=%u","types":["u32"]
// MANIFEST-SAME: `t < 4` does not hold, on line 10
// CHECK: DxilOptLog

// RUN: dxil-opt %t.dxil --root-signature | tr -d ' \n' | FileCheck %s --check-prefix=ROOT
// RUN: dxil-opt %dxil --emit-root-signature -o %t.root
// RUN: dxil-opt %t.root %dxil -passes=printf -o %t.batch/
// RUN: dxil-opt %t.batch/*.root --root-signature | tr -d ' \n' | FileCheck %s --check-prefix=ROOT
// ROOT: {{^UAV\(u1[^)]*\),RootConstants\([^)]*\),UAV\(u0,space=65001[^)]*\)$}}

// RUN: dxil-opt %dxil -passes='printf<space=7>' -o %t.moved
// RUN: msdxc validate %t.moved
// RUN: (dxil-opt %t.moved --root-signature; msdxc reflect %t.moved) \
// RUN:   | FileCheck %s --check-prefix=MOVED --implicit-check-not=65001
// MOVED: UAV(u0, space={{ ?}}7

// RUN: dxil-opt %dxil -passes=profile -o %t.dropped 2>&1 | FileCheck %s --check-prefix=DROPPED
// RUN: msdxc validate %t.dropped
// RUN: msdxc disasm %t.dropped | FileCheck %s --implicit-check-not=DxilOptMarker --implicit-check-not=-68681
// DROPPED: printf and assert are dropped

// RUN: dxil-opt %dxil -S -passes=profile | dxil-opt -S -passes=printf \
// RUN:   | dxil-opt -o %t.steps --manifest - | FileCheck %s --check-prefix=MANIFEST
// RUN: msdxc validate %t.steps
