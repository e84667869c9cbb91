// dxc: -T lib_6_6
// expect: every function of a library is specialised, and the resources that go leave its tables.
cbuffer Settings : register(b0) { uint useHistory; };
Texture2D<float4> history : register(t0);
RWTexture2D<float4> target : register(u0);

export float4 blend(uint2 pixel) { return useHistory ? history[pixel] : 0.5; }

[shader("raygeneration")]
void trace() {
  uint2 pixel = DispatchRaysIndex().xy;
  [branch] if (useHistory) target[pixel] = history[pixel];
  else target[pixel] = 1;
}

// RUN: dxil-opt %dxil -passes='specialize<useHistory=0>' -o %t.dxil
// RUN: msdxc validate %t.dxil
// RUN: msdxc disasm %t.dxil | FileCheck %s --implicit-check-not=history --implicit-check-not=Settings

// CHECK: target {{.*}} U0 u0 1
// CHECK: ret <4 x float> <float 5.000000e-01,
// CHECK: @dx.op.textureStore.f32({{.*}}, float 1.000000e+00, i8 15)
