// dxc: -T ps_6_0
// expect: a branch on a member folds when all elements agree, with a warning if the index is open.
struct Light { float3 v; int type; };
cbuffer C : register(b0) { uint n; Light lights[4]; Light spare[4]; };
float4 main(float3 p : P) : SV_Target {
  float c = spare[1].v.x;
  [loop] for (uint i = 0; i < n; i++) {
    if (lights[i].type == 1) c += dot(lights[i].v, p);
    else c += exp(-length(lights[i].v - p));
  }
  return c;
}

// RUN: dxil-opt %dxil -passes='specialize<lights[0].type=1;lights[1].type=1;lights[2].type=1;lights[3].type=1>' -o %t.dxil 2>&1 | FileCheck %s --check-prefix=OPEN
// RUN: msdxc disasm %t.dxil | FileCheck %s --implicit-check-not='Exp(' --implicit-check-not=select
// OPEN: warning: {{.*}}ends at `lights[3].type` and does not run on into `spare[0].type`
// CHECK: Dot3
