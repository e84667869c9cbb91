; What LLVM 22 prints is read even if it has not been through dxil-opt-export.
; RUN: dxil-opt %s -passes=legalize -o %t.dxil
; RUN: msdxc validate %t.dxil
; RUN: msdxc disasm %t.dxil | FileCheck %s --implicit-check-not=tail --implicit-check-not=lifetime
; RUN: sed 's/disjoint/unheardof/' %s | not dxil-opt -o %t.dxil 2>&1 | FileCheck %s --check-prefix=NEWER
; RUN: sed 's/disjoint/unheardof/; s/llvm.ucmp/llvm.dx.ucmp/' %s | not dxil-opt -o %t.dxil 2>&1 | FileCheck %s --check-prefix=OWN

; NEWER: %odd = or unheardof
; NEWER: note: {{.*}} the plugin's pass `dxil-opt-export`
; OWN: note: LLVM's own form, with llvm.dx.* intrinsics, can only be analysed

target datalayout = "e-m:e-p:32:32-i1:32-i8:8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

define void @main() local_unnamed_addr #0 {
  %local = alloca [4 x i32], align 4
  call void @llvm.lifetime.start.p0(ptr nonnull %local)
  %words = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %i = call i32 @dx.op.threadId.i32(i32 93, i32 0)
; CHECK: %odd = or i32 %i, 1
  %odd = or disjoint i32 %i, 1
  %bit = trunc nuw nsw i32 %i to i1
  %small = icmp samesign ult i32 %i, 4
  %number = zext nneg i1 %small to i32
  %real = uitofp nneg i32 %number to float
; CHECK: call float @dx.op.unary.f32(i32 6,
  %size = tail call nofpclass(nan) float @llvm.fabs.f32(float %real)
  %place = getelementptr inbounds nuw i8, ptr %local, i32 4
  store float %size, ptr %place
  %word = load i32, ptr %place
; CHECK: add i32 %word, 7
  %pair = insertelement <2 x i32> splat (i32 3), i32 %word, i64 0
  %sums = add <2 x i32> %pair, splat (i32 7)
  %sum = extractelement <2 x i32> %sums, i64 0
; CHECK: icmp ugt i32 {{.*}}, %odd
  %result = tail call range(i32 -1, 2) i32 @llvm.ucmp.i32.i32(i32 %sum, i32 %odd)
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %words, i32 0, i32 undef, i32 %result, i32 undef, i32 undef, i32 undef, i8 1)
  ret void
}

declare void @llvm.lifetime.start.p0(ptr captures(none))
declare float @llvm.fabs.f32(float) #1
declare range(i32 -1, 2) i32 @llvm.ucmp.i32.i32(i32, i32) #1

attributes #0 = { nounwind memory(readwrite, errnomem: none, target_mem0: none) }
attributes #1 = { nocreateundeforpoison nounwind memory(none) }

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
