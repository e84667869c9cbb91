// dxc: -T ps_6_0 -E main
// expect: switches that are used as numbers fold away, and only the short loop is unrolled.
cbuffer Settings : register(b0) { float blend; float scale; uint few; uint many; };

float main(float a : A, float b : B) : SV_Target {
  float value = lerp(a, b, blend) * scale;
  for (uint i = 0; i < few; ++i) value = sin(value);
  for (uint j = 0; j < many; ++j) value = cos(value) * a + b;
  return value;
}

// RUN: dxil-opt %dxil -passes='specialize<blend=1;scale=3;few=2;many=9>' -S | FileCheck %s

// CHECK:      [[B:%.+]] = call float @dx.op.loadInput.f32(i32 4, i32 1,
// CHECK:      = fmul fast float [[B]], 3.0
// CHECK-NEXT: ; Sin(
// CHECK-NEXT: ; Sin(
// CHECK:      phi float
// CHECK:      ; Cos(
// CHECK-NOT:  ; Cos(
