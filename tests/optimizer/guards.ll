; RUN: %opt -passes=optimize %s -S | FileCheck %s

target triple = "dxil-ms-dx"

; A derivative is not merged with one in another block, nor does it sink to its only use.
; Other operations are merged, and unused ones go.
; CHECK-LABEL: @derivatives(
; CHECK-NEXT: entry:
; CHECK-NEXT:   %outer = call float @dx.op.unary.f32(i32 85, float %x)
; CHECK-NEXT:   %sine = call float @dx.op.unary.f32(i32 13, float %x)
; CHECK:      then:
; CHECK-NEXT:   %inner = call float @dx.op.unary.f32(i32 85, float %x)
; CHECK-NEXT:   call void @use(float %outer, float %inner, float %sine)
define void @derivatives(float %x, i1 %c) {
entry:
  %outer = call float @dx.op.unary.f32(i32 85, float %x)
  %sine = call float @dx.op.unary.f32(i32 13, float %x)
  %unused = call float @dx.op.unary.f32(i32 12, float %x)
  call void @use(float %sine, float %x, float %x)
  br i1 %c, label %then, label %end
then:
  %inner = call float @dx.op.unary.f32(i32 85, float %x)
  %again = call float @dx.op.unary.f32(i32 13, float %x)
  call void @use(float %outer, float %inner, float %again)
  br label %end
end:
  ret void
}

; The lanes that skip %first must still meet the others at %join.
; CHECK-LABEL: @joins(
; CHECK: br i1 %is.one, label %first, label %join
define void @joins(i32 %n, float %x) {
entry:
  %is.one = icmp eq i32 %n, 1
  br i1 %is.one, label %first, label %join
first:
  call void @use(float %x, float 1.0, float %x)
  br label %join
join:
  %is.two = icmp eq i32 %n, 2
  br i1 %is.two, label %end, label %second
second:
  call void @use(float %x, float 2.0, float %x)
  br label %end
end:
  ret void
}

; CHECK-LABEL: @precise(
; CHECK-NEXT: %loose = call float @dx.op.tertiary.f32(i32 46, float %x, float %x, float %x){{( +;.*)?$}}
; CHECK-NEXT: %exact = call float @dx.op.tertiary.f32(i32 46, float %x, float %x, float %x), !dx.precise
; CHECK-NEXT: %quarter = fdiv float %x, 4.0
; CHECK-NEXT: %same = fmul float %quarter, 1.0
; CHECK-NEXT: call void @use(float %loose, float %exact, float %same)
define void @precise(float %x) {
  %loose = call float @dx.op.tertiary.f32(i32 46, float %x, float %x, float %x)
  %exact = call float @dx.op.tertiary.f32(i32 46, float %x, float %x, float %x), !dx.precise !3
  %quarter = fdiv float %x, 4.0
  %same = fmul float %quarter, 1.0
  call void @use(float %loose, float %exact, float %same)
  ret void
}

; To LLVM, `fast` would make this test for a NaN false.
; CHECK-LABEL: @nan(
; CHECK-NEXT: fcmp fast uno float %x,
define i1 @nan(float %x) {
  %same = fmul fast float %x, 1.0
  %is.nan = fcmp fast une float %same, %same
  ret i1 %is.nan
}

; CHECK-LABEL: @division(
; CHECK-NEXT: udiv i32 %x, %x
define i32 @division(i32 %x) {
  %quotient = udiv i32 %x, %x
  ret i32 %quotient
}

; CHECK-LABEL: @uninitialised(
; CHECK-NEXT: call void @dx.op.discard(i32 82, i1 false)
define void @uninitialised() {
  %variable = alloca i1
  %value = load i1, i1* %variable
  call void @dx.op.discard(i32 82, i1 %value)
  ret void
}

define void @main() {
  ret void
}

declare void @use(float, float, float)
declare void @dx.op.discard(i32, i1) nounwind
declare float @dx.op.unary.f32(i32, float) nounwind readnone
declare float @dx.op.tertiary.f32(i32, float, float, float) nounwind readnone

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.entryPoints = !{!2}

!0 = !{i32 1, i32 0}
!1 = !{!"ps", i32 6, i32 0}
!2 = !{void ()* @main, !"main", null, null, null}
!3 = !{i32 1}
