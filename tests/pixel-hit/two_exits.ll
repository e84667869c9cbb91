; RUN: %opt -passes='pixel-hit<rt-width=16;num-pixels=60;add-pixel-cost>' %s -S | FileCheck %s

; CHECK:      %PIX_CountUAV_Handle = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
; CHECK:      early:
; CHECK-NEXT: %XPos = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 undef)
; CHECK-NEXT: %YPos = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 1, i32 undef)
; CHECK-NEXT: %XIndex = fptoui float %XPos to i32
; CHECK-NEXT: %YIndex = fptoui float %YPos to i32
; CHECK-NEXT: %YOffset = mul i32 %YIndex, 16
; CHECK-NEXT: %ElementOffset = add i32 %XIndex, %YOffset
; CHECK-NEXT: %ByteIndex = mul i32 %ElementOffset, 4
; CHECK-NEXT: %InWidth = icmp ult i32 %XIndex, 16
; CHECK-NEXT: %InHeight = icmp ult i32 %YIndex, 4
; CHECK-NEXT: %InCount = icmp ult i32 %ElementOffset, 60
; CHECK:      br i1 %IsCounted, label %CountHit, label %CountHit.end
; CHECK:      %UAVIncResult = {{.*}}%PIX_CountUAV_Handle, i32 0, i32 %ByteIndex, i32 undef, i32 undef, i32 1)
; CHECK-NEXT: %WeightStruct = {{.*}}@dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %PIX_CountUAV_Handle, i32 480, i32 undef)
; CHECK-NEXT: %Weight = extractvalue %dx.types.ResRet.i32 %WeightStruct, 0
; CHECK-NEXT: %OffsetByteIndex = add i32 %ByteIndex, 240
; CHECK-NEXT: %UAVIncResult2 = {{.*}}%PIX_CountUAV_Handle, i32 0, i32 %OffsetByteIndex, i32 undef, i32 undef, i32 %Weight)
; CHECK:      ret void
; CHECK:      late:
; CHECK-COUNT-2: call i32 @dx.op.atomicBinOp.i32
; CHECK:      ret void
; CHECK:      !"PIX_CountUAV", i32 65000, i32 0, i32 1, i32 11,

target triple = "dxil-ms-dx"

define void @main() {
  %depth = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 2, i32 undef)
  %near = fcmp olt float %depth, 0.5
  br i1 %near, label %early, label %late

early:
  ret void

late:
  ret void
}

declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32) nounwind readnone

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.entryPoints = !{!2}

!0 = !{i32 1, i32 0}
!1 = !{!"ps", i32 6, i32 0}
!2 = !{void ()* @main, !"main", !{!{!3}, null, null}, null, null}
!3 = !{i32 0, !"SV_Position", i8 9, i8 3, !{i32 0}, i8 4, i32 1, i8 4, i32 0, i8 0, null}
