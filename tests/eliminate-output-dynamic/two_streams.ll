; RUN: %opt -passes=eliminate-output-dynamic %s -S | FileCheck %s

; An output is stored before the emits of its own stream only. In its second column, where no row
; is variable, the row that is never written stays so.

; CHECK:      store float 2.0
; CHECK-NEXT: @dx.op.emitStream(i32 97, i8 0)
; CHECK:      @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0,
; CHECK-NOT:  storeOutput
; CHECK:      @dx.op.storeOutput.f32(i32 5, i32 0, i32 1, i8 0,
; CHECK:      @dx.op.storeOutput.f32(i32 5, i32 0, i32 1, i8 1,
; CHECK-NEXT: @dx.op.emitThenCutStream(i32 99, i8 1)
; CHECK-NEXT: ret void

target triple = "dxil-ms-dx"

define void @main() {
  %row = call i32 @dx.op.primitiveID.i32(i32 108)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 %row, i8 0, float 1.0)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 1, i8 1, float 2.0)
  call void @dx.op.emitStream(i32 97, i8 0)
  call void @dx.op.emitThenCutStream(i32 99, i8 1)
  ret void
}

declare i32 @dx.op.primitiveID.i32(i32) nounwind readnone
declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float) nounwind
declare void @dx.op.emitStream(i32, i8) nounwind
declare void @dx.op.emitThenCutStream(i32, i8) nounwind

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.entryPoints = !{!2}

!0 = !{i32 1, i32 0}
!1 = !{!"gs", i32 6, i32 0}
!2 = !{void ()* @main, !"main", !{null, !{!3}, null}, null, !{i32 1, !{i32 1, i32 2, i32 3, i32 1, i32 1}}}
!3 = !{i32 0, !"ROWS", i8 9, i8 0, !{i32 0, i32 1}, i8 2, i32 2, i8 2, i32 0, i8 0, !{i32 0, i32 1, i32 2, i32 1}}
