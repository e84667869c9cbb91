; RUN: %opt -passes=amplification-id %s -S | FileCheck %s

; CHECK: %PIX_AS2MS_Expanded_Type = type { %struct.Payload, i32, i32, i32 }
; CHECK: %NewPayload = alloca %PIX_AS2MS_Expanded_Type
; CHECK-NOT: alloca
; CHECK: store i32 7,
; CHECK: [[X:%.+]] = getelementptr {{.*}} %NewPayload, i32 0, i32 1
; CHECK-NEXT: store i32 %GroupIdX, {{.*}} [[X]]
; CHECK-NEXT: [[Y:%.+]] = getelementptr {{.*}} %NewPayload, i32 0, i32 2
; CHECK-NEXT: store i32 %GroupIdY, {{.*}} [[Y]]
; CHECK-NEXT: [[Z:%.+]] = getelementptr {{.*}} %NewPayload, i32 0, i32 3
; CHECK-NEXT: store i32 %GroupIdZ, {{.*}} [[Z]]
; CHECK-NEXT: @dx.op.dispatchMesh.PIX_AS2MS_Expanded_Type(i32 173, i32 4, i32 3, i32 2, {{.*}} %NewPayload)
; CHECK-NOT: @dx.op.dispatchMesh.struct.Payload
; CHECK: = !{!{{[0-9]+}}, i32 16}

target triple = "dxil-ms-dx"

%struct.Payload = type { i32 }

define void @main() {
  %payload = alloca %struct.Payload, align 4
  %field = getelementptr inbounds %struct.Payload, %struct.Payload* %payload, i32 0, i32 0
  store i32 7, i32* %field, align 4
  call void @dx.op.dispatchMesh.struct.Payload(i32 173, i32 4, i32 3, i32 2, %struct.Payload* %payload)
  ret void
}

declare void @dx.op.dispatchMesh.struct.Payload(i32, i32, i32, i32, %struct.Payload*)

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.entryPoints = !{!2}

!0 = !{i32 1, i32 5}
!1 = !{!"as", i32 6, i32 5}
!2 = !{void ()* @main, !"main", null, null, !{i32 10, !{!{i32 1, i32 1, i32 1}, i32 4}}}
