; RUN: dxil-opt %{../resources/library_unbound.hlsl} -passes='rebind<from=nightSky;to=t4:1;space-offset=10>' -o %t.dxil
; RUN: msdxc validate %t.dxil
; RUN: dxil-opt %t.dxil --resources 2>&1 | FileCheck %s

; An unbound resource moves only when it is named.

; CHECK:      t4, space1 1 nightSky
; CHECK-NEXT: unbound 1 daySky
; CHECK-NEXT: u2, space10 1 missCount
; CHECK-NEXT: s0, space13 1 bilinear
