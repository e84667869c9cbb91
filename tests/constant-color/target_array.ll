; RUN: %opt -passes='hlsl-dxil-constantColor<constant-red=0.25>' %s -S | FileCheck %s

; Only the row of SV_Target0 changes, however it is reached.

; CHECK:      @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float 2.500000e-01)
; CHECK-NEXT: @dx.op.storeOutput.f32(i32 5, i32 0, i32 1, i8 0, float 7.000000e+00)
; CHECK-NEXT: [[FIRST:%.+]] = icmp eq i32 %row, 0
; CHECK-NEXT: [[GREEN:%.+]] = select i1 [[FIRST]], float 1.000000e+00, float 7.000000e+00
; CHECK-NEXT: @dx.op.storeOutput.f32(i32 5, i32 0, i32 %row, i8 1, float [[GREEN]])

target triple = "dxil-ms-dx"

define void @main() {
  %row = call i32 @dx.op.coverage.i32(i32 91)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float 7.0)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 1, i8 0, float 7.0)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 %row, i8 1, float 7.0)
  ret void
}

declare i32 @dx.op.coverage.i32(i32) nounwind readnone
declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float) nounwind

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.entryPoints = !{!2}

!0 = !{i32 1, i32 0}
!1 = !{!"ps", i32 6, i32 0}
!2 = !{void ()* @main, !"main", !{null, !{!3}, null}, null, null}
!3 = !{i32 0, !"SV_Target", i8 9, i8 16, !{i32 0, i32 1}, i8 0, i32 2, i8 2, i32 0, i8 0, null}
