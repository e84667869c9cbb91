; RUN: %opt -passes='mesh-output<records=pix;expand-payload;uav-size=0x20000>' %s -S | FileCheck %s

; CHECK: %PIX_DebugUAV_Handle = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
; CHECK: %ExpandedPayload = call {{.*}} @dx.op.getMeshPayload.PIX_AS2MS_Expanded_Type(i32 170)
; CHECK: %Launcher = load i32
; The counter is pulled back before it can wrap.
; CHECK: @dx.op.atomicBinOp.i32({{.*}}, i32 6, i32 98304, i32 undef, i32 undef, i32 -1073741824)
; CHECK-NOT: @dx.op.getMeshPayload
; CHECK: [[BITS:%.+]] = bitcast float %x to i32
; CHECK: @dx.op.bufferStore.i32({{.*}}, i32 3, i32 %Launcher, i32 %FlatGroupID, i32 0, i8 15)
; CHECK: @dx.op.bufferStore.i32({{.*}}, i32 0, i32 2, i32 [[BITS]], i32 1, i8 15)
; An undefined value is not recorded, and an undefined index is recorded as 0.
; CHECK-NEXT: @dx.op.storeVertexOutput.f32({{.*}}, float %x,
; CHECK-NEXT: @dx.op.storeVertexOutput.f32({{.*}}, float undef,
; CHECK: @dx.op.bufferStore.i32({{.*}}, i32 undef, i32 5, i32 6, i32 0, i32 undef, i8 7)
; CHECK-NEXT: @dx.op.emitIndices(
; CHECK: = !{!{{[0-9]+}}, i32 8, i32 1, i32 1, i32 16}

target triple = "dxil-ms-dx"

%struct.Payload = type { float }

define void @main() {
  %payload = call %struct.Payload* @dx.op.getMeshPayload.struct.Payload(i32 170)
  %field = getelementptr inbounds %struct.Payload, %struct.Payload* %payload, i32 0, i32 0
  %x = load float, float* %field, align 4
  call void @dx.op.setMeshOutputCounts(i32 168, i32 8, i32 1)
  call void @dx.op.storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 2, float %x, i32 1)
  call void @dx.op.storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 3, float undef, i32 1)
  call void @dx.op.emitIndices(i32 169, i32 0, i32 5, i32 6, i32 undef)
  ret void
}

declare %struct.Payload* @dx.op.getMeshPayload.struct.Payload(i32)
declare void @dx.op.setMeshOutputCounts(i32, i32, i32)
declare void @dx.op.storeVertexOutput.f32(i32, i32, i32, i8, float, i32)
declare void @dx.op.emitIndices(i32, i32, i32, i32, i32)

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.entryPoints = !{!2}

!0 = !{i32 1, i32 5}
!1 = !{!"ms", i32 6, i32 5}
!2 = !{void ()* @main, !"main", !{null, !{!3}, null}, null, !{i32 9, !4}}
!3 = !{i32 0, !"SV_Position", i8 9, i8 3, !{i32 0}, i8 4, i32 1, i8 4, i32 0, i8 0, null}
!4 = !{!{i32 1, i32 1, i32 1}, i32 8, i32 1, i32 1, i32 4}
