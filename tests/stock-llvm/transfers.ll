; What moves several elements at once is split, and never makes the shader need 64-bit integers.
; RUN: dxil-opt %s -passes=legalize -o %t.dxil
; RUN: msdxc validate %t.dxil
; RUN: msdxc disasm %t.dxil | FileCheck %s --implicit-check-not=llvm.mem --implicit-check-not='{{i64( %%|\*|$)}}' --implicit-check-not='x float>'

target datalayout = "e-m:e-p:32:32-i1:32-i8:8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

@shared = external addrspace(3) global [512 x float], align 4
@switch.table.main = private constant [3 x i8] c"\07\FF\09"

; CHECK: internal constant [3 x i32] [i32 7, i32 255, i32 9]
define void @main() {
  %local = alloca [4 x float], align 4
  %words = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %i = call i32 @dx.op.threadId.i32(i32 93, i32 0)
; CHECK: store float 0x3820202020000000
; CHECK: store float 0x3820202020000000
  call void @llvm.memset.p0.i32(ptr %local, i8 1, i32 8, i1 false)
; CHECK: store float 1.000000e+00
; CHECK: store float 2.000000e+00
  %upper = getelementptr i8, ptr %local, i32 8
  store i64 4611686019492741120, ptr %upper
; CHECK: [[COUNTER:%.+]] = phi i32 [ 0,
; CHECK: icmp ult i32 [[COUNTER]], 512
; CHECK: store float 0.000000e+00, float addrspace(3)*
  call void @llvm.memset.p3.i32(ptr addrspace(3) @shared, i8 0, i32 2048, i1 false)
; CHECK: [[COPIED:%.+]] = load float, float*
; CHECK: store float [[COPIED]], float addrspace(3)*
  call void @llvm.memcpy.p3.p0.i32(ptr addrspace(3) @shared, ptr %local, i32 4, i1 false)
; CHECK-COUNT-2: load float, float addrspace(3)*
; CHECK-COUNT-2: store float
  %at = getelementptr float, ptr addrspace(3) @shared, i32 %i
  %pair = load <2 x float>, ptr addrspace(3) %at
  store <2 x float> %pair, ptr %local
; CHECK: load i32, i32*
  %entry = getelementptr i8, ptr @switch.table.main, i32 %i
  %byte = load i8, ptr %entry
  %result = sext i8 %byte to i32
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %words, i32 0, i32 undef, i32 %result, i32 undef, i32 undef, i32 undef, i8 1)
  ret void
}

declare void @llvm.memset.p0.i32(ptr, i8, i32, i1)
declare void @llvm.memset.p3.i32(ptr addrspace(3), i8, i32, i1)
declare void @llvm.memcpy.p3.p0.i32(ptr addrspace(3), ptr, i32, i1)

!dx.version = !{!0}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.resources = !{!3}
!dx.entryPoints = !{!4}

!0 = !{i32 1, i32 0}
!1 = !{i32 1, i32 8}
!2 = !{!"cs", i32 6, i32 0}
!3 = !{null, !{!5}, null, null}
!4 = !{ptr @main, !"main", null, !3, !{i32 4, !{i32 8, i32 1, i32 1}}}
!5 = !{i32 0, ptr undef, !"", i32 0, i32 0, i32 1, i32 11, i1 false, i1 false, i1 false, null}
