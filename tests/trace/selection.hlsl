// dxc: -T ps_6_0
// expect: a selection that cannot be meant is refused, and one that cannot be met is warned of.
float4 main(float4 color : COLOR) : SV_Target { return color * 2; }

// RUN: dxil-opt %dxil -passes='trace< Pixel = 3, 4 ,size=8192>' -o %t.dxil 2>&1 | FileCheck %s
// RUN: msdxc validate %t.dxil
// CHECK: no pixel can be selected, since the shader has no SV_Position

// RUN: for passes in 'trace<pixel=3>' 'trace<thread=1,2,3,4>' 'trace<thread=1;vertex=2>' 'printf<rect=4,0,4,9>'; \
// RUN:   do (! dxil-opt %dxil -passes=$passes -o %t.no) 2>&1; done | FileCheck %s --check-prefix=WRONG
// WRONG: `pixel` must be x,y, not `3`
// WRONG: `thread` must be x,y,z, not `1,2,3,4`
// WRONG: give only one of `thread` and `vertex`
// WRONG: around at least one pixel, not `4,0,4,9`
