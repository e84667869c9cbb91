// dxc: -T ps_6_6 -E main -enable-16bit-types
// expect: SV_Target0 takes the colour in its own type, although it is declared second.
void main(float4 tint : COLOR, out float4 other : SV_Target1, out int16_t2 first : SV_Target0) {
  other = tint;
  first = int16_t2(tint.xy);
}

// RUN: dxil-opt %dxil -passes='constant-color<constant-red=-3;constant-green=40>' -o %t.literal.dxil
// RUN: dxil-opt %dxil -passes='constant-color<mod-mode=1>' -o %t.buffer.dxil
// RUN: dxil-opt %{../pixel-hit/per_sample_half_sm69.hlsl} -passes='hlsl-dxil-constantColor<mod-mode=1>' -o %t.half.dxil
// RUN: msdxc validate %t.literal.dxil %t.buffer.dxil %t.half.dxil
// RUN: msdxc disasm %t.literal.dxil | FileCheck %s
// RUN: msdxc disasm %t.buffer.dxil | FileCheck %s --check-prefix=BUFFER
// RUN: msdxc disasm %t.half.dxil | FileCheck %s --check-prefix=HALF
// RUN: dxil-opt %{../pixel-hit/empty_depth_only.hlsl} -passes=constant-color -disable-output 2>&1 | FileCheck %s --check-prefix=NONE

// CHECK-COUNT-4: @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 {{.}}, float %
// CHECK: @dx.op.storeOutput.i16(i32 5, i32 1, i32 0, i8 0, i16 -3)
// CHECK: @dx.op.storeOutput.i16(i32 5, i32 1, i32 0, i8 1, i16 40)

// BUFFER: PIX_ConstantColorCBName cbuffer {{.*}}cb0,space65000
// BUFFER: @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %PIX_Constant_Color_CB_Handle, i32 0)
// BUFFER: [[GREEN:%.+]] = trunc i32 %PIX_Constant_Color_Value1 to i16
// BUFFER: @dx.op.storeOutput.i16(i32 5, i32 1, i32 0, i8 1, i16 [[GREEN]])

// HALF: cb0,space4294967294
// HALF: fptrunc float %PIX_Constant_Color_Value3 to half
// NONE: warning: {{.*}}does not write SV_Target0
