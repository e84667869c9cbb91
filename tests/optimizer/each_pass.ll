; Each of LLVM's passes does its own work, and no other's.
; RUN: for pass in sccp instsimplify; do %opt -passes=dxil-opt-$pass %s -S | FileCheck %s --check-prefix=FOLD; done
; RUN: for pass in early-cse gvn; do %opt -passes=dxil-opt-$pass %s -S | FileCheck %s --check-prefix=MERGE; done
; RUN: for pass in mem2reg sroa; do %opt -passes=dxil-opt-$pass %s -S | FileCheck %s --check-prefix=PROMOTE; done
; RUN: %opt -passes=dxil-opt-adce %s -S | FileCheck %s --check-prefix=DEAD
; RUN: %opt -passes=dxil-opt-simplifycfg %s -S | FileCheck %s --check-prefix=FLATTEN
; RUN: %opt -passes=dxil-opt-loop-unroll %s -S | FileCheck %s --check-prefix=UNROLL
; RUN: %opt -passes=dxil-opt-instcombine %s -S | FileCheck %s --check-prefix=COMBINE

target triple = "dxil-ms-dx"

; FOLD-LABEL: @constants(
; FOLD-NEXT: ret i32 6
; DEAD-LABEL: @constants(
; DEAD-NEXT: %two = add i32 1, 1
define i32 @constants() {
  %two = add i32 1, 1
  %five = udiv i32 10, %two
  %six = add i32 %five, 1
  ret i32 %six
}

; MERGE-LABEL: @repeated(
; MERGE: fadd fast float %first, %first
; DEAD-LABEL: @repeated(
; DEAD-NEXT: %first =
; DEAD-NEXT: %second =
; DEAD-NEXT: %sum =
define float @repeated(float %x) {
  %first = call float @dx.op.unary.f32(i32 13, float %x)
  %second = call float @dx.op.unary.f32(i32 13, float %x)
  %unused = call float @dx.op.unary.f32(i32 12, float %x)
  %sum = fadd fast float %first, %second
  ret float %sum
}

; PROMOTE-LABEL: @variable(
; PROMOTE-NEXT: ret i32 %x
define i32 @variable(i32 %x) {
  %slot = alloca i32
  store i32 %x, i32* %slot
  %value = load i32, i32* %slot
  ret i32 %value
}

; FLATTEN-LABEL: @diamond(
; FLATTEN: select i1 %c, i32 1, i32 2
define i32 @diamond(i1 %c) {
entry:
  br i1 %c, label %then, label %end
then:
  br label %end
end:
  %value = phi i32 [ 1, %then ], [ 2, %entry ]
  ret i32 %value
}

; UNROLL-LABEL: @counted(
; UNROLL: call void @use(i32 0)
; UNROLL: call void @use(i32 1)
; UNROLL: call void @use(i32 2)
define void @counted() {
entry:
  br label %loop
loop:
  %index = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @use(i32 %index)
  %next = add i32 %index, 1
  %goes.on = icmp ult i32 %next, 3
  br i1 %goes.on, label %loop, label %end
end:
  ret void
}

; LLVM makes `llvm.smax` and `fneg` of these.
; COMBINE-LABEL: @idioms(
; COMBINE-NEXT: @dx.op.binary.i32(i32 37, i32 %a, i32 %b)
; COMBINE: fsub fast float -0.000000e+00, %x
define float @idioms(i32 %a, i32 %b, float %x) {
  %is.greater = icmp sgt i32 %a, %b
  %greater = select i1 %is.greater, i32 %a, i32 %b
  call void @use(i32 %greater)
  %negated = fmul fast float %x, -1.0
  ret float %negated
}

define void @main() {
  ret void
}

declare void @use(i32)
declare float @dx.op.unary.f32(i32, float) nounwind readnone

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.entryPoints = !{!2}

!0 = !{i32 1, i32 0}
!1 = !{!"ps", i32 6, i32 0}
!2 = !{void ()* @main, !"main", null, null, null}
