// dxc: -T cs_6_0
// expect: a root signature that stands alone gains the log, and says which buffers have no size.
StructuredBuffer<uint> inRoot : register(t0);
RWStructuredBuffer<uint> inTable : register(u0);

[numthreads(8, 1, 1)]
void main(uint t : SV_DispatchThreadID) { inTable[t] = inRoot[t]; }

// RUN: echo 'SRV(t0), DescriptorTable(UAV(u0))' > %t.txt
// RUN: dxil-opt %dxil --set-root-signature %t.txt -o %t.signed
// RUN: dxil-opt %t.signed --emit-root-signature -o %t.root
// RUN: dxil-opt --pso %dxil %t.root -passes='sanitize<tag>' -o %t.out/ --manifest - \
// RUN:   | FileCheck %s --implicit-check-not=inRoot
// CHECK: write of element %d of `inTable`

// RUN: dxil-opt %t.out/*.root --root-signature | FileCheck %s --check-prefix=ROOT
// ROOT: DescriptorTable
// ROOT: UAV(u0, space={{ ?}}65001
// ROOT: RootConstants(num32BitConstants={{ ?}}1, b0, space={{ ?}}65001
