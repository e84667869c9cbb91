// dxc: -T ps_6_0 -E main
// expect: beside conservative depth, the added position is interpolated at the centroid.
float4 main(float depth : DEPTH, out float nearest : SV_DepthGreaterEqual) : SV_Target {
  nearest = depth;
  return 1;
}

// RUN: dxil-opt %dxil -passes='pixel-hit<rt-width=16;num-pixels=64>' -o %t.dxil
// RUN: msdxc validate %t.dxil
// RUN: msdxc disasm %t.dxil | FileCheck %s

// CHECK: SV_Position 0 noperspective centroid
