; RUN: %opt -passes=hlsl-dxil-remove-discards %s -S | FileCheck %s --implicit-check-not=dx.op.discard
; RUN: dxil-opt %{../pixel-hit/alpha_test.hlsl} -passes=remove-discards -o %t.dxil
; RUN: msdxc validate %t.dxil
; RUN: msdxc disasm %t.dxil | FileCheck %s --implicit-check-not=dx.op.discard
; RUN: dxil-opt %{../pixel-hit/branch.hlsl} -passes=remove-discards | cmp - %{../pixel-hit/branch.hlsl}

; CHECK: define void @main()
; CHECK: ret void

target triple = "dxil-ms-dx"

define void @main() {
  call void @dx.op.discard(i32 82, i1 true)
  ret void
}

declare void @dx.op.discard(i32, i1) nounwind

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.entryPoints = !{!2}

!0 = !{i32 1, i32 0}
!1 = !{!"ps", i32 6, i32 0}
!2 = !{void ()* @main, !"main", null, null, null}
