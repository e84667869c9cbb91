// dxc: -T ps_6_6 -E main
// expect: resources move by register, name or space, and the root signature follows them.
#define RS "DescriptorTable(SRV(t0, numDescriptors=8), UAV(u0, space=2147420894)), " \
           "RootConstants(num32BitConstants=1, b0, space=1), " \
           "SRV(t20, visibility=SHADER_VISIBILITY_VERTEX), StaticSampler(s0)"
Texture2D<float4> albedo : register(t1);
Texture2D<float4> layers[4] : register(t3);
RWByteAddressBuffer intrinsics : register(u0, space2147420894);
SamplerState bilinear : register(s0);
cbuffer Draw : register(b0, space1) { uint layer; };

[RootSignature(RS)]
float4 main(float2 uv : TEXCOORD) : SV_Target {
  intrinsics.Store(0, 1);
  return albedo.Sample(bilinear, uv) * layers[layer].Sample(bilinear, uv);
}

// RUN: dxil-opt %dxil -passes='rebind<from=Layers;to=t10:2;from=s0;to=S5 : space3;from=space1;to=space4>' -o %t.dxil 2>&1 | count 0
// RUN: dxil-opt %dxil -passes='rebind<space-offset=100>' -o %t.offset.dxil
// RUN: dxil-opt %dxil -passes='rebind<from=intrinsics;to=space0xFFFFFFFE>' -o %t.reserved.dxil 2>&1 | FileCheck %s --check-prefix=RESERVED
// RUN: msdxc validate %t.dxil %t.offset.dxil %t.reserved.dxil
// RUN: msdxc disasm %t.dxil | FileCheck %s
// RUN: msdxc reflect %t.offset.dxil | FileCheck %s --check-prefix=OFFSET

// CHECK:      Draw {{.*}} cb0,space4 1
// CHECK-NEXT: bilinear {{.*}} s5,space3 1
// CHECK-NEXT: albedo {{.*}} t1 1
// CHECK-NEXT: layers {{.*}} t10,space2 4
// CHECK:      [[REGISTER:%.+]] = add i32 %{{.+}}, 10
// CHECK-NEXT: createHandleFromBinding(i32 217, %dx.types.ResBind { i32 10, i32 13, i32 2, i8 0 }, i32 [[REGISTER]],
// RESERVED: warning: {{.*}}dropped the root signature (RTS0): it cannot bind the reserved space 0xFFFFFFFE
// OFFSET: "Draw" space=101
// OFFSET: "layers" space=100 register=3
// OFFSET: "intrinsics" space=2147420894

// RUN: not dxil-opt %dxil -passes='rebind<from=albedo;to=t4>' -S 2>&1 | FileCheck %s --check-prefix=OVERLAP
// OVERLAP: `layers` (t3, space0) and `albedo` (t1, space0) would overlap at t4, space0

// RUN: not dxil-opt %dxil -passes='rebind<from=t1;to=t20>' -S 2>&1 | FileCheck %s --check-prefix=ROOT
// ROOT: parameter 0 and parameter 2 of the root signature (RTS0) would overlap at t20, space0

// RUN: not dxil-opt %dxil -passes='rebind<from=t4;to=t30>' -S 2>&1 | FileCheck %s --check-prefix=INSIDE
// INSIDE: t4, space0 is inside the array `layers` (t3, space0), which moves only whole

// RUN: not dxil-opt %dxil -passes='rebind<from=albedo;to=u3>' -S 2>&1 | FileCheck %s --check-prefix=CLASS
// CLASS: cannot move `albedo`: it needs a `t` register

// RUN: not dxil-opt %dxil -passes='rebind<from=layers;to=t4294967293>' -S 2>&1 | FileCheck %s --check-prefix=END
// END: its 4 registers do not fit after t4294967293

// RUN: not dxil-opt %dxil -passes='rebind<from=t1;to=t30;from=albedo;to=t31>' -S 2>&1 | FileCheck %s --check-prefix=TWO
// TWO: `albedo` (t1, space0) is given two destinations

// RUN: not dxil-opt %dxil -passes='rebind<space-offset=-1>' -S 2>&1 | FileCheck %s --check-prefix=NEGATIVE
// NEGATIVE: would move `albedo` (t1, space0) to space -1

// RUN: not dxil-opt %dxil -passes='rebind<from=t1:x;to=t2>' -S 2>&1 | FileCheck %s --check-prefix=SYNTAX
// SYNTAX: `from` must be like `t3:0`

// RUN: dxil-opt %dxil -passes='rebind<from=albeda;to=t30>' -o %t.same.dxil 2>&1 | FileCheck %s --check-prefix=ABSENT
// RUN: cmp %dxil %t.same.dxil
// ABSENT: warning: {{.*}}no resource named `albeda`; did you mean `albedo`?
