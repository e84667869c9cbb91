// dxc: -T ps_6_0 -E main
// expect: each switch that is turned off takes its code and its resources with it.
#ifdef FIXED
static const bool useTexture = useTextureValue, useLights = useLightsValue;
static const uint useFog = useFogValue;
static const int useToneMap = useToneMapValue;
#else
cbuffer Settings : register(b0) { bool useTexture; bool useLights; uint useFog; int useToneMap; };
#endif
cbuffer Scene : register(b1) { float4 fog; float4 directions[4]; float4 colours[4]; float exposure; };
Texture2D<float4> albedo : register(t0);
SamplerState nearest : register(s0);

float4 main(float4 position : SV_Position, float2 uv : TEXCOORD) : SV_Target {
  float4 colour = float4(uv, 0.5, 1);
  if (useTexture)
    colour *= albedo.Sample(nearest, uv);
  [branch] if (useLights) {
    float3 normal = normalize(float3(uv - 0.5, 1)), light = 0;
    for (uint i = 0; i < 4; ++i)
      light += saturate(dot(normal, directions[i].xyz)) * colours[i].rgb;
    colour.rgb *= light;
  }
  colour.rgb = lerp(colour.rgb, fog.rgb, useFog * saturate(position.z * fog.a));
  colour.rgb = useToneMap > 0 ? pow(1 - exp(-exposure * colour.rgb), 1 / 2.2) : colour.rgb;
  return colour;
}

// RUN: dxil-opt %dxil -passes='specialize<Settings.useTexture=0;useLights=false;b0:0+8=1;b0+12=0>' -o %t.dxil
// RUN: msdxc validate %t.dxil
// RUN: msdxc disasm %t.dxil | FileCheck %s --implicit-check-not='br i1' --implicit-check-not=dx.op.sample
// RUN: msdxc reflect %t.dxil | FileCheck %s --check-prefix=REFLECT --implicit-check-not=register=

// CHECK: Scene {{.*}} CB0 cb1 1
// CHECK-NEXT: {{^;$}}
// CHECK: @dx.op.createHandle(i32 57, i8 2, i32 0, i32 1, i1 false)
// CHECK: @dx.op.unary.f32(i32 7,
// REFLECT: cbuffer "Scene" space=0 register=1

// Reflection still has the right layout after a buffer before it was dropped.
// RUN: dxil-opt %t.dxil -passes='specialize<fog=0,0,0,0>' -S | FileCheck %s --check-prefix=AGAIN
// AGAIN-NOT: createHandle
// AGAIN: storeOutput.f32(i32 5, i32 0, i32 0, i8 2, float 5.000000e-01)

// RUN: not dxil-opt %dxil -passes='specialize<Settings.useFoq=1>' -S 2>&1 | FileCheck %s --check-prefix=TYPO
// TYPO: no constant buffer has a variable `Settings.useFoq`; did you mean `Settings.useFog`?

// RUN: dxil-opt %dxil -passes='specialize<useFog=1;b7+0=1>' -disable-output 2>&1 | FileCheck %s --check-prefix=SOME
// SOME: warning: {{.*}}no constant buffer is at b7, space0

// RUN: not dxil-opt %dxil -passes='specialize<useFog=1.5>' -S 2>&1 | FileCheck %s --check-prefix=TYPE
// TYPE: `useFog` is u32, which cannot hold that value

// RUN: not dxil-opt %dxil -passes='specialize<fog=1>' -S 2>&1 | FileCheck %s --check-prefix=SHORT
// SHORT: `fog` takes 4 values, not 1

// RUN: not dxil-opt %dxil -passes='specialize<b0+16=1>' -S 2>&1 | FileCheck %s --check-prefix=PAST
// PAST: `b0+16` lies outside the 16 bytes of `Settings` (b0, space0)

// RUN: not dxil-opt %dxil -passes='specialize<b0+2=1>' -S 2>&1 | FileCheck %s --check-prefix=ODD
// ODD: `b0+2` is not a multiple of 4 bytes

// RUN: not dxil-opt %dxil -passes='specialize<useFog=1;b0+8=0>' -S 2>&1 | FileCheck %s --check-prefix=TWICE
// TWICE: `b0+8` is given two different values

// RUN: not dxil-opt %dxil -passes='specialize<t0+0=1>' -S 2>&1 | FileCheck %s --check-prefix=PLACE
// PLACE: `t0+0` is neither a name nor a place

// RUN: dxil-opt %dxil --strip=reflection | not dxil-opt -passes='specialize<useFog=1>' -S 2>&1 | FileCheck %s --check-prefix=STRIPPED
// STRIPPED: cannot find `useFog`, since the shader has no reflection
