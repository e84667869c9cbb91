; What cannot be made legal is an error, and nothing is written.
; RUN: not dxil-opt %s -passes=legalize -o %t.dxil 2>&1 | FileCheck %s
; RUN: sed 's/i128/i32/; s/br i1 %%more.*/br label %%loop/' %s | not dxil-opt -O -o %t.dxil 2>&1 | FileCheck %s --check-prefix=LOOP
; RUN: test ! -e %t.dxil

; CHECK: legalize: `%count = phi i128 {{.*}}` has no equivalent in DXIL
; LOOP: a loop is left with no exit

target triple = "dxil-ms-dx"

define void @main() {
entry:
  br label %loop
loop:
  %count = phi i128 [ 0, %entry ], [ %next, %loop ]
  %next = add i128 %count, 1
  %more = icmp ult i128 %next, 9
  call void @dx.op.discard(i32 82, i1 %more)
  br i1 %more, label %loop, label %end
end:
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
