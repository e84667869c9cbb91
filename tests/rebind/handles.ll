; RUN: %opt -passes='rebind<from=t3:0;to=t0:2;from=maps;to=t3>' %s -S | FileCheck %s

; Moves happen at once, so one resource can take the register that another leaves.

; CHECK:      %single = {{.*}}(i32 57, i8 0, i32 0, i32 0, i1 false)
; CHECK-NEXT: %second = {{.*}}(i32 57, i8 0, i32 1, i32 4, i1 false)
; CHECK-NEXT: [[REGISTER:%.+]] = add i32 %thread, 3
; CHECK-NEXT: %any = {{.*}}(i32 57, i8 0, i32 1, i32 [[REGISTER]], i1 true)
; CHECK:      !"single", i32 2, i32 0, i32 1,
; CHECK:      !"maps", i32 0, i32 3, i32 4,

target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%Buffer = type { i32 }

define void @main() {
  %thread = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %single = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 3, i1 false)
  %second = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 1, i32 11, i1 false)
  %register = add i32 %thread, 10
  %any = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 1, i32 %register, i1 true)
  ret void
}

declare i32 @dx.op.threadId.i32(i32, i32) nounwind readnone
declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) nounwind readonly

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.resources = !{!3}
!dx.entryPoints = !{!2}

!0 = !{i32 1, i32 0}
!1 = !{!"cs", i32 6, i32 0}
!2 = !{void ()* @main, !"main", null, !3, !{i32 4, !{i32 1, i32 1, i32 1}}}
!3 = !{!{!4, !5}, null, null, null}
!4 = !{i32 0, %Buffer* undef, !"single", i32 0, i32 3, i32 1, i32 11, i32 0, null}
!5 = !{i32 1, [4 x %Buffer]* undef, !"maps", i32 0, i32 10, i32 4, i32 11, i32 0, null}
