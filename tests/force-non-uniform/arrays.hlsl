// dxc: -T ps_6_0 -E main
// expect: only the indices that may differ within a wave are marked.
Texture2D<float> textures[] : register(t0);
cbuffer Draw : register(b0) { uint material; };

float main(uint id : ID) : SV_Target {
  float sum = textures[material][uint2(0, 0)];
  sum += textures[id][uint2(1, 1)];
  sum += textures[WaveReadLaneFirst(id)][uint2(2, 2)];
  uint count = 0;
  [loop] do sum += textures[++count + 1][uint2(3, 3)]; while (sum < id);
  return sum + textures[count][uint2(4, 4)];
}

// RUN: dxil-opt %dxil -passes=force-non-uniform -o %t.dxil
// RUN: msdxc validate %t.dxil
// RUN: msdxc disasm %t.dxil | grep 'createHandle(i32 57' | FileCheck %s
// RUN: dxil-opt %t.dxil -passes=force-non-uniform | cmp - %t.dxil

// The constant buffer, `material`, `id`, the first lane's, and the counter in and after its loop.
// CHECK:      i8 2, i32 0, i32 0, i1 false)
// CHECK-NEXT: i1 false)
// CHECK-NEXT: i1 true)
// CHECK-NEXT: i1 false)
// CHECK-NEXT: i1 false)
// CHECK-NEXT: i1 true)
