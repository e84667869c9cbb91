// dxc: -T ps_6_0 -E main
// expect: classes and ranges of registers move, and a root signature is cut where they end.
#define RS "DescriptorTable(SRV(t0, numDescriptors=unbounded)), CBV(b1), " \
           "UAV(u0, space=2147420894), StaticSampler(s0)"
Texture2D<float4> albedo : register(t1);
Texture2D<float4> layers[4] : register(t3);
RWByteAddressBuffer intrinsics : register(u0, space2147420894);
SamplerState bilinear : register(s0);
cbuffer Draw : register(b1) { uint layer; };

[RootSignature(RS)]
float4 main(float2 uv : TEXCOORD) : SV_Target {
  intrinsics.Store(0, 1);
  return albedo.Sample(bilinear, uv) * layers[layer].Sample(bilinear, uv);
}

// RUN: dxil-opt %dxil -passes='rebind<from=t*:0;to=t*:7>' -o %t.class.dxil 2>&1 | count 0
// RUN: dxil-opt %dxil -passes=rebind/from=t2-t7/to=t12-17:1 -o %t.range.dxil
// RUN: dxil-opt %dxil -passes=rebind/t-shift=100/b-shift=-1/s-shift=200/u-shift=300 -o %t.shift.dxil
// RUN: dxil-opt %dxil -passes='rebind<from=t0-4;to=space2;from=layers;to=t0:3>' -o %t.named.dxil
// RUN: msdxc validate %t.class.dxil %t.range.dxil %t.shift.dxil %t.named.dxil
// RUN: dxil-opt %t.class.dxil %t.range.dxil %t.shift.dxil %t.named.dxil --root-signature | tr -d ' \n' | FileCheck %s

// CHECK: SRV(t0,numDescriptors=unbounded,space=7)),CBV(b1),UAV(u0,space=2147420894),StaticSampler(s0)
// CHECK-SAME: SRV(t0,numDescriptors=2),SRV(t12,numDescriptors=6,space=1),SRV(t8,numDescriptors=unbounded))
// CHECK-SAME: SRV(t100,numDescriptors=unbounded)),CBV(b0),UAV(u0,space=2147420894),StaticSampler(s200)
// CHECK-SAME: SRV(t0,numDescriptors=3,space=2),SRV(t0,numDescriptors=4,space=3),SRV(t7,numDescriptors=unbounded))

// A root signature that stands alone gets the same edit.
// RUN: dxil-opt %dxil --emit-root-signature | dxil-opt -passes=rebind/from=t2-7/to=t12:1 -o %t.alone
// RUN: dxil-opt %t.range.dxil --emit-root-signature | cmp - %t.alone

// RUN: not dxil-opt %dxil -passes='rebind<from=t0-4;to=space2>' -S 2>&1 | FileCheck %s --check-prefix=PART
// PART: the range t0-4, space0 has only a part of the array `layers`

// RUN: not dxil-opt %dxil -passes='rebind<t-shift=-1>' -S 2>&1 | FileCheck %s --check-prefix=BELOW
// BELOW: the root signature's t0, space0 would move to register -1

// RUN: not dxil-opt %dxil -passes='rebind<from=t0-4;to=space2;from=t3-9;to=space3>' -S 2>&1 | FileCheck %s --check-prefix=CROSS
// CROSS: the ranges t0-4, space0 and t3-9, space0 cross

// RUN: not dxil-opt %dxil -passes='rebind<from=t*;to=u*:1>' -S 2>&1 | FileCheck %s --check-prefix=CLASS
// CLASS: cannot change its class

// RUN: not dxil-opt %dxil -passes='rebind<from=t7-3;to=t0>' -S 2>&1 | FileCheck %s --check-prefix=SYNTAX
// SYNTAX: `from` must be like

// RUN: dxil-opt %dxil -passes='rebind<from=u*:5;to=space1>' -disable-output 2>&1 | FileCheck %s --check-prefix=ABSENT
// ABSENT: warning: {{.*}}nothing at u*, space5
