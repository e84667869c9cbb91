; A handle that is chosen as the shader runs has its slot chosen alike. One that goes to a function
; counts as used in the ways that it may be there. `left` has slot 1, and `right` slot 3.
; Only a library that is yet to be linked may do either, so the result is not validated.
; RUN: dxil-opt --no-validate -passes=track-access %s -S | FileCheck %s

; CHECK-LABEL: define void @main
; CHECK: [[SELECTED:%[0-9]+]] = select i1 %first, i32 1, i32 3
; CHECK: join:
; CHECK-NEXT: [[MERGED:%[0-9]+]] = phi i32 [ [[SELECTED]], %other ], [ 3, %{{.*}} ]
; CHECK: atomicBinOp{{.*}}, i32 8)
; CHECK: lshr i32 [[MERGED]], 4
; CHECK: call void @clear

target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResRet.i32 = type { i32, i32, i32, i32, i32 }
%Buffer = type { i32 }

define void @main() {
entry:
  %left = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %right = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 1, i32 1, i1 false)
  %thread = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %first = icmp eq i32 %thread, 0
  %selected = select i1 %first, %dx.types.Handle %left, %dx.types.Handle %right
  %early = icmp ult i32 %thread, 4
  br i1 %early, label %other, label %join

other:
  br label %join

join:
  %merged = phi %dx.types.Handle [ %right, %entry ], [ %selected, %other ]
  %word = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %merged, i32 0, i32 undef)
  call void @clear(%dx.types.Handle %left)
  ret void
}

define internal void @clear(%dx.types.Handle %buffer) {
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %buffer, i32 0, i32 undef, i32 0, i32 undef, i32 undef, i32 undef, i8 1)
  ret void
}

declare i32 @dx.op.threadId.i32(i32, i32) nounwind readnone
declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) nounwind readonly
declare %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32, %dx.types.Handle, i32, i32) nounwind readonly
declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8) nounwind

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.resources = !{!3}
!dx.entryPoints = !{!2}

!0 = !{i32 1, i32 0}
!1 = !{!"cs", i32 6, i32 0}
!2 = !{void ()* @main, !"main", null, !3, !{i32 4, !{i32 8, i32 1, i32 1}}}
!3 = !{null, !{!4, !5}, null, null}
!4 = !{i32 0, %Buffer* undef, !"left", i32 0, i32 0, i32 1, i32 11, i1 false, i1 false, i1 false, null}
!5 = !{i32 1, %Buffer* undef, !"right", i32 0, i32 1, i32 1, i32 11, i1 false, i1 false, i1 false, null}
