// dxc: -T cs_6_6
// expect: a value that its variable cannot hold is refused, however the variable is given.
struct Features { uint fog : 1; int bias : 3; };
struct Extra { uint count; uint only; };
cbuffer C : register(b0) {
  uint count; min16uint small; min16int signedSmall; min16float scale;
  Features features; double wide;
};
ConstantBuffer<Extra> extra : register(b1);
ConstantBuffer<Extra> many[2] : register(b2);
RWStructuredBuffer<uint> o : register(u0);

[numthreads(1, 1, 1)] void main() {
  o[0] = count; o[1] = small; o[2] = signedSmall; o[3] = scale;
  o[4] = features.fog + features.bias; o[5] = wide; o[6] = extra.count + extra.only + many[1].only;
}

// RUN: for value in b0+0=2.0 C.count=2.0 small=70000 b0+16=70000 small=-1 small=0x10000 signedSmall=40000 \
// RUN:     scale=1e5 scale=0x7f000000 features.fog=2 features.bias=4 features.bias=0x8 wide=1e999 b0+44=1.5 \
// RUN:     count=1 'features.fog=1;b0+32=0' onyl=1; do \
// RUN:   not dxil-opt %dxil -passes="specialize<$value>" -o %t.dxil 2>&1 || exit 1; done | FileCheck %s
// RUN: test ! -e %t.dxil
// CHECK: `b0+0` is u32, which cannot hold that value
// CHECK: `C.count` is u32, which cannot hold that value
// CHECK: `small` is min16uint, from 0 to 65535, which cannot hold that value
// CHECK: `b0+16` is min16uint, from 0 to 65535, which
// CHECK: `small` is min16uint
// CHECK: `small` is min16uint
// CHECK: `signedSmall` is min16int, from -32768 to 32767, which
// CHECK: `scale` is min16float, up to 65504, which
// CHECK: `scale` is min16float
// CHECK: `features.fog` is a 1-bit field, from 0 to 1, which
// CHECK: `features.bias` is a 3-bit field, from -4 to 3, which
// CHECK: `features.bias` is a 3-bit field
// CHECK: `wide` needs a number
// CHECK: `b0+44` lies inside `wide`
// CHECK: `count` is in both `C` (b0, space0) and `extra` (b1, space0)
// CHECK: `b0+32` is given two different values
// CHECK: did you mean `only`?

// Without reflection, the type is the one that the shader reads.
// RUN: dxil-opt %dxil --strip=reflection -o %t.stripped.dxil
// RUN: for value in b0+0=2.0 b0+16=70000 b0+24=1e5; do \
// RUN:   not dxil-opt %t.stripped.dxil -passes="specialize<$value>" -S 2>&1 || exit 1; done | FileCheck %s --check-prefix=STRIPPED
// STRIPPED: `b0+0` is u32, which cannot hold that value
// STRIPPED: `b0+16` is min16uint, from -32768 to 65535, which
// STRIPPED: `b0+24` is min16float

// RUN: dxil-opt %dxil -passes='specialize<C.count=-1>' -S 2>&1 | FileCheck %s --check-prefix=SIGN
// SIGN-DAG: warning: {{.*}}`C.count` is u32, so the shader sees 4294967295
// SIGN-DAG: @dx.op.rawBufferStore.i32({{.*}}, i32 0, i32 0, i32 -1,
