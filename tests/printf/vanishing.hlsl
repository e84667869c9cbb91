// dxc: -T ps_6_0 -HV 2018
// expect: without DXIL_OPT_DEBUG the macros leave nothing, in any version of the language.
#include "../../include/dxil_opt.hlsli"

[RootSignature("RootFlags(0)" DXIL_OPT_ROOT_PARAMETER)]
float4 main(float4 color : COLOR) : SV_Target {
  if (color.x > 0)
    printf("%v4f", color);
  else
    assert(color.y > 0);
  return color;
}

// RUN: (msdxc disasm %dxil; dxil-opt %dxil --root-signature) \
// RUN:   | FileCheck %s --implicit-check-not=65001 --implicit-check-not=bufferStore
// CHECK: storeOutput
