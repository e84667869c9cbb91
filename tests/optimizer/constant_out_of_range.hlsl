// dxc: -T ps_6_8
// expect: a constant that the validator or DXC would reject stays a run-time value.
cbuffer C : register(b0) { float bias; int offset; uint lane; };
Texture2D<float> image;
SamplerState plain;
SamplerComparisonState comparing;

float main(float2 uv : UV) : SV_Target {
  float biased = image.SampleBias(plain, uv, bias);
  float compared = image.SampleCmpBias(comparing, uv, 0.5, -2 * bias);
  float moved = image.SampleLevel(plain, uv, 0, int2(offset, offset));
  return QuadReadLaneAt(biased + compared + moved, lane);
}

// RUN: dxil-opt %dxil -passes='specialize<bias=16;offset=8;lane=4>' -o %t.beyond.dxil
// RUN: dxil-opt %dxil -passes='specialize<bias=8;offset=-8;lane=3>' -o %t.within.dxil
// RUN: msdxc validate %t.beyond.dxil %t.within.dxil
// RUN: dxil-opt %t.beyond.dxil -O -S | FileCheck %s --check-prefix=BEYOND
// RUN: dxil-opt %t.within.dxil -S | FileCheck %s --check-prefix=WITHIN

// BEYOND:      [[BIAS:%.+]] = fadd float 1.6{{0*}}e+01, 0.0
// BEYOND-NEXT: @dx.op.sampleBias.f32({{.*}}, float [[BIAS]], float undef)
// BEYOND:      [[BIAS:%.+]] = fadd float -3.2{{0*}}e+01, 0.0
// BEYOND-NEXT: @dx.op.sampleCmpBias.f32({{.*}}, float [[BIAS]], float undef)
// BEYOND:      [[X:%.+]] = add i32 8, 0
// BEYOND-NEXT: [[Y:%.+]] = add i32 8, 0
// BEYOND-NEXT: @dx.op.sampleLevel.f32({{.*}}, i32 [[X]], i32 [[Y]],
// BEYOND:      [[LANE:%.+]] = add i32 4, 0
// BEYOND-NEXT: @dx.op.quadReadLaneAt.f32({{.*}}, i32 [[LANE]])

// WITHIN: @dx.op.sampleBias.f32({{.*}}, float 8.0{{0*}}e+00, float undef)
// WITHIN: @dx.op.sampleCmpBias.f32({{.*}}, float -1.6{{0*}}e+01, float undef)
// WITHIN: @dx.op.sampleLevel.f32({{.*}}, i32 -8, i32 -8,
// WITHIN: @dx.op.quadReadLaneAt.f32({{.*}}, i32 3)
