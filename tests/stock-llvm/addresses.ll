; Opaque pointers get their types back, and byte offsets become indices, with no pass.
; RUN: dxil-opt %s -o %t.dxil
; RUN: msdxc validate %t.dxil
; RUN: msdxc disasm %t.dxil | FileCheck %s --implicit-check-not='to i8' --implicit-check-not=dxil-opt
; RUN: dxil-opt %s -S | opt -opaque-pointers=1 -o %t.bc
; RUN: dxil-opt %t.bc -o %t.again.dxil
; RUN: msdxc disasm %t.again.dxil | FileCheck %s

target datalayout = "e-m:e-p:32:32-i1:32-i8:8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

@shared = external addrspace(3) global [8 x float], align 4
@table = internal constant [4 x i32] [i32 2, i32 3, i32 5, i32 7]

define void @main() {
  %local = alloca [4 x i32], align 4
  %words = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %i = call i32 @dx.op.threadId.i32(i32 93, i32 0)
; CHECK: [[FIRST:%.+]] = getelementptr inbounds [4 x i32], [4 x i32]* %local, i32 0, i32 0
; CHECK: store i32 %i, i32* [[FIRST]]
  store i32 %i, ptr %local
; CHECK: getelementptr inbounds [4 x i32], [4 x i32]* %local, i32 0, i32 3
  %last = getelementptr i8, ptr %local, i32 12
  store i32 1, ptr %last
; CHECK: getelementptr [4 x i32], [4 x i32]* %local, i32 0, i32 %i{{$}}
  %bytes = shl i32 %i, 2
  %scaled = getelementptr i8, ptr %local, i32 %bytes
  %a = load i32, ptr %scaled
; CHECK: [[INDEX:%.+]] = ashr i32 %a, 2
; CHECK: getelementptr [4 x i32], [4 x i32]* @table, i32 0, i32 [[INDEX]]
  %unscaled = getelementptr i8, ptr @table, i32 %a
  %b = load i32, ptr %unscaled
; CHECK: [[BEFORE:%.+]] = add i32 %b, -1
; CHECK: getelementptr [8 x float], [8 x float] addrspace(3)* @shared, i32 0, i32 [[BEFORE]]
  %wide = sext i32 %b to i64
  %step = getelementptr float, ptr addrspace(3) @shared, i64 %wide
  %chained = getelementptr i8, ptr addrspace(3) %step, i32 -4
  store float 1.0, ptr addrspace(3) %chained
; CHECK: atomicrmw xchg i32 addrspace(3)* bitcast (float addrspace(3)* getelementptr inbounds ({{.*}} @shared, i32 0, i32 2) to
  %result = atomicrmw xchg ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @shared, i32 8), i32 %b seq_cst
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %words, i32 0, i32 undef, i32 %result, i32 undef, i32 undef, i32 undef, i8 1)
  ret void
}

; CHECK: !{i32 0, %struct.RWByteAddressBuffer* undef,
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
