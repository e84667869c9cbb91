; A valid amplification shader, which the tests break in one place at a time.

target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%Payload = type { i32 }

@counts = addrspace(3) global [8192 x i32] undef

define void @main() {
entry:
  %payload = alloca %Payload
  %thread = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %slot = getelementptr [8192 x i32], [8192 x i32] addrspace(3)* @counts, i32 0, i32 %thread
  store i32 %thread, i32 addrspace(3)* %slot
  call void @dx.op.barrier(i32 80, i32 9)
  call void @dx.op.dispatchMesh.Payload(i32 173, i32 1, i32 1, i32 1, %Payload* %payload)
  ret void
}

declare i32 @dx.op.threadId.i32(i32, i32) nounwind readnone
declare void @dx.op.barrier(i32, i32) noduplicate nounwind
declare void @dx.op.dispatchMesh.Payload(i32, i32, i32, i32, %Payload*) nounwind

!dx.version = !{!0}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.entryPoints = !{!3}

!0 = !{i32 1, i32 5}
!1 = !{i32 1, i32 8}
!2 = !{!"as", i32 6, i32 5}
!3 = !{void ()* @main, !"main", null, null, !{i32 10, !{!{i32 32, i32 1, i32 1}, i32 4}}}
