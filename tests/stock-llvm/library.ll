; A library whose text carries no pointee types: they follow from the accesses and the resources.
; RUN: dxil-opt %s -passes=legalize -o %t.dxil
; RUN: msdxc validate %t.dxil
; RUN: msdxc disasm %t.dxil | FileCheck %s --implicit-check-not=insertvalue --implicit-check-not='to i8'

target datalayout = "e-m:e-p:32:32-i1:32-i8:8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { ptr }
%struct.RWByteAddressBuffer = type { i32 }
%struct.Data = type { float, [4 x i32], [4 x i32] }

@words = external constant %struct.RWByteAddressBuffer, align 4

; CHECK: %struct.Parameter = type { float, i32, i32 }
; CHECK: define void @miss(%struct.Parameter* noalias %payload)
define void @miss(ptr noalias %payload) {
  %data = alloca %struct.Data, align 4
  store float 1.0, ptr %payload
; CHECK: getelementptr inbounds %struct.Parameter, %struct.Parameter* %payload, i32 0, i32 2
  %field = getelementptr i8, ptr %payload, i32 8
  %i = load i32, ptr %field
; The sum of the constants lies in the first array, but the second is indexed.
; CHECK: [[BEFORE:%.+]] = add i32 %i, -1
; CHECK: getelementptr %struct.Data, %struct.Data* %data, i32 0, i32 2, i32 [[BEFORE]]
  %second = getelementptr i8, ptr %data, i32 20
  %next = getelementptr i32, ptr %second, i32 %i
  %element = getelementptr i8, ptr %next, i32 -4
  store i32 7, ptr %element
; CHECK: call void @dx.op.callShader.struct.Data(i32 159, i32 0, %struct.Data* %data)
  call void @dx.op.callShader.struct.Data(i32 159, i32 0, ptr %data)
; CHECK: [[WHOLE:%.+]] = load %struct.RWByteAddressBuffer, %struct.RWByteAddressBuffer* @words
; CHECK: createHandleForLib{{.*}} [[WHOLE]])
  %part = load i32, ptr @words
  %resource = insertvalue %struct.RWByteAddressBuffer poison, i32 %part, 0
  %words = call %dx.types.Handle @dx.op.createHandleForLib.struct.RWByteAddressBuffer(i32 160, %struct.RWByteAddressBuffer %resource)
  %result = load i32, ptr %second
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %words, i32 0, i32 undef, i32 %result, i32 undef, i32 undef, i32 undef, i8 1)
  ret void
}

!dx.version = !{!0}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.resources = !{!3}
!dx.entryPoints = !{!4, !6}

!0 = !{i32 1, i32 3}
!1 = !{i32 1, i32 8}
!2 = !{!"lib", i32 6, i32 3}
!3 = !{null, !{!5}, null, null}
!4 = !{null, !"", null, !3, null}
!5 = !{i32 0, ptr @words, !"words", i32 0, i32 0, i32 1, i32 11, i1 false, i1 false, i1 false, null}
!6 = !{ptr @miss, !"miss", null, null, !{i32 8, i32 11, i32 6, i32 12, i32 5, !{i32 0}}}
