// dxc: -T cs_6_6 -E main
// expect: handles from bindings and from both heaps are marked.
RWBuffer<float> results[8] : register(u0);

[numthreads(64, 1, 1)]
void main(uint thread : SV_GroupIndex, uint group : SV_GroupID) {
  Texture2D<float> own = ResourceDescriptorHeap[thread];
  Texture2D<float> common = ResourceDescriptorHeap[group];
  SamplerState filter = SamplerDescriptorHeap[thread & 1];
  results[thread & 7][0] = own.SampleLevel(filter, 0.5, 0) + common[uint2(0, 0)];
}

// RUN: dxil-opt %dxil -passes=force-non-uniform -o %t.dxil
// RUN: msdxc validate %t.dxil
// RUN: msdxc disasm %t.dxil | FileCheck %s

// CHECK: createHandleFromHeap(i32 218, i32 %{{[0-9]+}}, i1 false, i1 true)
// CHECK: createHandleFromHeap(i32 218, i32 %{{[0-9]+}}, i1 false, i1 false)
// CHECK: createHandleFromHeap(i32 218, i32 %{{[0-9]+}}, i1 true, i1 true)
// CHECK: createHandleFromBinding(i32 217, {{.*}}, i1 true)
