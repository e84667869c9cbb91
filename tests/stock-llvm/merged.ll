; Instructions that LLVM has merged come apart again.
; RUN: dxil-opt %s -passes=legalize -o %t.dxil
; RUN: msdxc validate %t.dxil
; RUN: msdxc disasm %t.dxil | FileCheck %s --implicit-check-not='phi %dx' --implicit-check-not='phi i8' --implicit-check-not=switch.table
; RUN: sed 's/f32(i32 %%opcode/f32(i32 %%i/' %s | not dxil-opt -passes=legalize -o %t.dxil 2>&1 | FileCheck %s --check-prefix=UNKNOWN

; UNKNOWN: legalize: `%wave = call float @dx.op.unary.f32(i32 %i, float %x)` has no equivalent in DXIL

target datalayout = "e-m:e-p:32:32-i1:32-i8:8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { ptr }

@left = external addrspace(3) global [8 x i32], align 4
@right = external addrspace(3) global [8 x i32], align 4
@switch.table.main = private constant [2 x i32] [i32 27, i32 28]

define void @main() {
entry:
  %words = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %i = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %x = uitofp i32 %i to float
  %is.low = icmp ult i32 %i, 2
  br i1 %is.low, label %low, label %high
low:
  %entry.place = getelementptr i32, ptr @switch.table.main, i32 %i
  %rounding = load i32, ptr %entry.place
  %here = getelementptr i32, ptr addrspace(3) @left, i32 %i
  br label %join
high:
  %is.seven = icmp eq i32 %i, 7
  %bit = zext i1 %is.seven to i32
  %trigonometry = or i32 %bit, 12
  %other = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 1, i32 1, i1 false)
  br label %join
join:
  %opcode = phi i32 [ %rounding, %low ], [ %trigonometry, %high ]
  %buffer = phi %dx.types.Handle [ %words, %low ], [ %other, %high ]
  %mask = phi i8 [ 1, %low ], [ 3, %high ]
  %element = phi ptr addrspace(3) [ %here, %low ], [ @left, %high ]
  %variable = phi ptr addrspace(3) [ @left, %low ], [ @right, %high ]
; CHECK: join:
; CHECK: phi i1
; CHECK-NEXT: [[INDEX:%.+]] = phi i32 [ %i, %low ], [ 0, %high ]
; CHECK-NEXT: getelementptr {{.*}} @left, i32 0, i32 [[INDEX]]
; CHECK-DAG: Round_ni
; CHECK-DAG: Round_pi
; CHECK-DAG: Sin
; CHECK-DAG: Cos
  %wave = call float @dx.op.unary.f32(i32 %opcode, float %x)
  %bits = bitcast float %wave to i32
  store i32 %bits, ptr addrspace(3) %element
; CHECK: load i32, {{.*}} @left, i32 0, i32 0)
; CHECK: load i32, {{.*}} @right, i32 0, i32 0)
  %result = load i32, ptr addrspace(3) %variable
; CHECK: bufferStore.i32(i32 69, %dx.types.Handle %words, {{.*}}, i32 undef, i32 undef, i32 undef, i8 1)
; CHECK: [[OTHER:%.+]] = call {{.*}}createHandle(i32 57, i8 1, i32 1, i32 1,
; CHECK: bufferStore.i32(i32 69, %dx.types.Handle [[OTHER]], {{.*}}, i32 %i, i32 undef, i32 undef, i8 3)
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %buffer, i32 0, i32 undef, i32 %result, i32 %i, i32 undef, i32 undef, i8 %mask)
  ret void
}

declare float @dx.op.unary.f32(i32, float) nounwind readnone

!dx.version = !{!0}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.resources = !{!3}
!dx.entryPoints = !{!4}

!0 = !{i32 1, i32 0}
!1 = !{i32 1, i32 8}
!2 = !{!"cs", i32 6, i32 0}
!3 = !{null, !{!5, !6}, null, null}
!4 = !{ptr @main, !"main", null, !3, !{i32 4, !{i32 8, i32 1, i32 1}}}
!5 = !{i32 0, ptr undef, !"", i32 0, i32 0, i32 1, i32 11, i1 false, i1 false, i1 false, null}
!6 = !{i32 1, ptr undef, !"", i32 0, i32 1, i32 1, i32 11, i1 false, i1 false, i1 false, null}
