// dxc: -T vs_6_1
// expect: the shader gains the ids, the feature that UAVs in its stage need, and a root parameter
//   that it can reach. It records the view that it reads.
[RootSignature("RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT | DENY_VERTEX_SHADER_ROOT_ACCESS)")]
float4 main(float4 position : POSITION, uint view : SV_ViewID, out min16float low : LOW,
            out bool flag : FLAG) : SV_Position {
  low = min16float(position.x);
  flag = position.y > 0;
  return position + view;
}

// RUN: dxil-opt %dxil -passes=vertex-output -o %t.dxil --manifest - | FileCheck %s --check-prefix=MANIFEST
// RUN: msdxc validate %t.dxil
// RUN: msdxc disasm %t.dxil | FileCheck %s
// MANIFEST: "has_view":true
// CHECK: UAVs at every shader stage
// CHECK: SV_VertexID
// CHECK: SV_InstanceID

// RUN: dxil-opt %t.dxil --root-signature | FileCheck %s --check-prefix=ROOT --implicit-check-not=DENY_VERTEX
// ROOT: UAV(u0, space={{ ?}}65001

// RUN: (! dxil-opt %dxil -passes='vertex-output<vertices=9-3>' -o %t.no) 2>&1 | FileCheck %s --check-prefix=RANGE
// RANGE: `vertices` must be a number or a rising range, such as 100-199, not `9-3`
