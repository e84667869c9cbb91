; RUN: %opt -passes=reduce-msaa %s -S | FileCheck %s
; RUN: %opt -passes='print<dxil-resource>' %s -disable-output 2>&1 | FileCheck %s --check-prefix=PRINT

; CHECK: %from.select = {{.*}} %selected, i32 0,
; CHECK: %from.phi = {{.*}} %merged, i32 0,
; CHECK: %from.mip = {{.*}} %mips, i32 3,
; PRINT: Call bound to 0: %left =
; PRINT-NEXT: Call bound to 1: %right =
; PRINT-NEXT: Call bound to 2: %mips =

target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResRet.f32 = type { float, float, float, float, i32 }
%Texture = type { float }

define void @main() {
entry:
  %left = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)
  %right = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 1, i32 1, i1 false)
  %mips = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 2, i32 2, i1 false)
  %thread = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %first = icmp eq i32 %thread, 0
  %selected = select i1 %first, %dx.types.Handle %left, %dx.types.Handle %right
  %from.select = call %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32 66, %dx.types.Handle %selected, i32 3, i32 1, i32 1, i32 undef, i32 undef, i32 undef, i32 undef)
  br i1 %first, label %other, label %join

other:
  br label %join

join:
  %merged = phi %dx.types.Handle [ %left, %entry ], [ %selected, %other ]
  %from.phi = call %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32 66, %dx.types.Handle %merged, i32 %thread, i32 1, i32 1, i32 undef, i32 undef, i32 undef, i32 undef)
  %from.mip = call %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32 66, %dx.types.Handle %mips, i32 3, i32 1, i32 1, i32 undef, i32 undef, i32 undef, i32 undef)
  ret void
}

declare i32 @dx.op.threadId.i32(i32, i32) nounwind readnone
declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) nounwind readonly
declare %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i32) nounwind readonly

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.resources = !{!3}
!dx.entryPoints = !{!2}

!0 = !{i32 1, i32 0}
!1 = !{!"cs", i32 6, i32 0}
!2 = !{void ()* @main, !"main", null, !3, !{i32 4, !{i32 1, i32 1, i32 1}}}
!3 = !{!{!4, !5, !6}, null, null, null}
!4 = !{i32 0, %Texture* undef, !"left", i32 0, i32 0, i32 1, i32 3, i32 0, !{i32 0, i32 9}}
!5 = !{i32 1, %Texture* undef, !"right", i32 0, i32 1, i32 1, i32 3, i32 0, !{i32 0, i32 9}}
!6 = !{i32 2, %Texture* undef, !"mips", i32 0, i32 2, i32 1, i32 2, i32 0, !{i32 0, i32 9}}
