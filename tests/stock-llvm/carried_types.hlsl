// dxc: -T lib_6_6
// Our text carries the types that opaque pointers lose, so the shader comes back as it was.
// RUN: dxil-opt %dxil -S | opt -opaque-pointers=1 -S | tee %t.ll | dxil-opt -o %t.dxil
// RUN: FileCheck %s --check-prefix=OPAQUE < %t.ll
// RUN: msdxc validate %t.dxil
// RUN: diff <(msdxc disasm %dxil | grep -v 'shader hash') <(msdxc disasm %t.dxil | grep -v 'shader hash')
// RUN: sed -E 's/^(!dxil-opt.pointees = !\{)![0-9]+/\1!999/; $a!999 = !{i32 2}' %t.ll | not dxil-opt -o %t.dxil 2>&1 | FileCheck %s --check-prefix=VERSION

// OPAQUE: define void @{{.*}}shade{{.*}}(ptr
// VERSION: !dxil-opt.pointees has version 2, which needs a newer dxil-opt

struct Payload { float3 colour; uint steps[3]; };
struct Unread { double2 both; };
RWTexture2D<float2> picture;
cbuffer Settings { uint step; };

[shader("closesthit")]
void shade(inout Payload payload, Unread unread) {
  payload.steps[step] += 1;
  picture[DispatchRaysIndex().xy] += payload.colour.yz;
}
