// dxc: -T ps_6_0 -E main
// expect: a placeholder that gets no value stays whole, for a later run or for the engine's patcher.
cbuffer Settings : register(b0) { uint flags; min16float small; };

int option() { volatile int planted = 0x45678902; return planted; }

uint2 main(uint i : INDEX) : SV_Target {
  return uint2((0x45678901 ^ (0x45678900 * i)) / 7, option() + flags + small);
}

// RUN: dxil-opt %dxil -passes='specialize<const:0x45678900=0>' -o %t.dxil
// RUN: msdxc validate %t.dxil
// RUN: dxil-opt %t.dxil -S | FileCheck %s --implicit-check-not=veil --implicit-check-not=1164413184
// CHECK-DAG: udiv i32 1164413185, 7
// CHECK-DAG: store volatile i32 1164413186

// RUN: dxil-opt %t.dxil -passes='specialize<const:0x45678901=21>' -S | FileCheck %s --check-prefix=LATER
// LATER: storeOutput.i32(i32 5, i32 0, i32 0, i8 0, i32 3)

// RUN: not dxil-opt %dxil -passes='specialize<const:0x45678999=1>' -S 2>&1 | FileCheck %s --check-prefix=ABSENT
// ABSENT: no code has `const:0x45678999`

// RUN: not dxil-opt %dxil -passes='specialize<const:7=1>' -S 2>&1 | FileCheck %s --check-prefix=SMALL
// SMALL: no volatile local gets `const:7`

// RUN: not dxil-opt %dxil -passes='specialize<const:0x45678902=1.5>' -S 2>&1 | FileCheck %s --check-prefix=TYPE
// TYPE: `const:0x45678902` is u32, which cannot hold that value

// RUN: not dxil-opt %dxil -passes='specialize<const:0x45678902&1=1>' -S 2>&1 | FileCheck %s --check-prefix=WHOLE
// WHOLE: takes one value and no mask

// RUN: not dxil-opt %dxil -passes='specialize<flags&8=1>' -S 2>&1 | FileCheck %s --check-prefix=BITS
// BITS: `flags&8` takes only bits of its mask, as in 0 or 8, not `1`

// RUN: not dxil-opt %dxil -passes='specialize<flags&0x100000000=0>' -S 2>&1 | FileCheck %s --check-prefix=WIDE
// RUN: not dxil-opt %dxil -passes='specialize<small&1=0>' -S 2>&1 | FileCheck %s --check-prefix=WIDE
// WIDE: which lacks bits of that mask
