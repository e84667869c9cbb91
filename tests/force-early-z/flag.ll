; RUN: %opt -passes=hlsl-dxil-force-early-z %s -S | FileCheck %s
; RUN: dxil-opt %{../pixel-hit/branch.hlsl} -passes=force-early-z -o %t.dxil 2>&1 | count 0
; RUN: dxil-opt %{../pixel-hit/library_entry.hlsl} -passes=force-early-z -o %t.library.dxil
; RUN: msdxc validate %t.dxil %t.library.dxil
; RUN: msdxc disasm %t.dxil | FileCheck %s
; RUN: dxil-opt %t.dxil -passes=force-early-z | cmp - %t.dxil

; CHECK: = !{i32 0, i64 8}

target triple = "dxil-ms-dx"

define void @main() {
  ret void
}


!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.entryPoints = !{!2}

!0 = !{i32 1, i32 0}
!1 = !{!"ps", i32 6, i32 0}
!2 = !{void ()* @main, !"main", null, null, null}
