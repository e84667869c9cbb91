// dxc: -T lib_6_3 -Od
// expect: an index stays marked non-uniform, though the same index is also used unmarked.
Texture2D<float4> textures[8] : register(t0);

export float4 both(uint index) {
  return textures[index][uint2(0, 0)] + textures[NonUniformResourceIndex(index)][uint2(1, 1)];
}

// RUN: dxil-opt %dxil -O -o %t.dxil
// RUN: msdxc validate %t.dxil
// RUN: msdxc disasm %t.dxil | FileCheck %s

// CHECK: [[ADDRESS:%.+]] = getelementptr {{.*}}textures{{.*}}, !dx.nonuniform
// CHECK-NEXT: load {{.*}} [[ADDRESS]]
