; A loop with two entries and an `unreachable` default become valid.
; RUN: dxil-opt %s -passes=legalize -o %t.dxil
; RUN: msdxc validate %t.dxil
; RUN: msdxc disasm %t.dxil | FileCheck %s --implicit-check-not=unreachable
; CHECK-COUNT-2: call void @dx.op.discard(

; Without the pass they do not.
; RUN: dxil-opt %s --no-validate -o %t.raw.dxil
; RUN: not msdxc validate %t.raw.dxil

; An opcode that varies has no remedy.
; RUN: sed 's/(i32 82, i1 %%is.first)/(i32 %%mask, i1 true)/' %s | not dxil-opt -passes=legalize -S 2>&1 | FileCheck %s --check-prefix=OPCODE
; OPCODE: `call void @dx.op.discard(i32 %mask, i1 true)` has no equivalent in DXIL

target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

define void @main() {
entry:
  %mask = call i32 @dx.op.coverage.i32(i32 91)
  %is.first = icmp eq i32 %mask, 3
  %is.second = icmp eq i32 %mask, 5
  switch i32 %mask, label %never [ i32 1, label %first
                                   i32 2, label %second ]
first:
  call void @dx.op.discard(i32 82, i1 %is.first)
  br i1 %is.first, label %second, label %end
second:
  call void @dx.op.discard(i32 82, i1 %is.second)
  br i1 %is.second, label %first, label %end
never:
  unreachable
end:
  ret void
}

declare i32 @dx.op.coverage.i32(i32) nounwind readnone
declare void @dx.op.discard(i32, i1) nounwind

!dx.version = !{!0}
!dx.valver = !{!3}
!dx.shaderModel = !{!1}
!dx.entryPoints = !{!2}

!0 = !{i32 1, i32 0}
!1 = !{!"ps", i32 6, i32 0}
!2 = !{void ()* @main, !"main", null, null, null}
!3 = !{i32 1, i32 8}
