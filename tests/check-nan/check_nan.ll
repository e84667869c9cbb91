; RUN: %opt -passes=check-nan %s -S | FileCheck %s

; A local variable stays in the entry block.
; CHECK: define void @main()
; CHECK-NEXT: %local = alloca float
; The header: the mark and version, then the number of sites.
; CHECK: @dx.op.bufferStore.i32({{.*}} %NanCounts_Handle, i32 0, i32 undef, i32 1314999809, i32 2,

; Site 0 has no operand to blame.
; CHECK: %x = bitcast i32 %thread to float
; CHECK: [[FIRST:%.+]] = select i1 %{{.+}}, i32 12, i32 16
; CHECK-NEXT: @dx.op.atomicBinOp.i32({{.*}}, i32 0, i32 [[FIRST]], i32 undef, i32 undef, i32 1)

; CHECK: %quotient = fdiv fast float 1.000000e+00, %x
; CHECK-NEXT: [[BITS:%.+]] = bitcast float %quotient to i32
; CHECK-NEXT: [[SIZE:%.+]] = and i32 [[BITS]], 2147483647
; CHECK-NEXT: [[BAD:%.+]] = icmp uge i32 [[SIZE]], 2139095040
; CHECK-NEXT: br i1 [[BAD]], label %{{.+}}, label %[[REST:.+]]
; CHECK: [[NAN:%.+]] = icmp ugt i32 [[SIZE]], 2139095040
; CHECK: bitcast float %x to i32
; CHECK: [[AMOUNT:%.+]] = select i1 %{{.+}}, i32 0, i32 1
; CHECK-NEXT: [[COUNTER:%.+]] = select i1 [[NAN]], i32 20, i32 24
; CHECK-NEXT: @dx.op.atomicBinOp.i32({{.*}}, i32 0, i32 [[COUNTER]], i32 undef, i32 undef, i32 [[AMOUNT]])

; These can only pass a fault on.
; CHECK: {{^}}[[REST]]:
; CHECK-NEXT: %absolute = call float
; CHECK-NEXT: store float
; CHECK-NEXT: %reloaded = load float
; CHECK-NEXT: ret void

target triple = "dxil-ms-dx"

define void @main() {
  %thread = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %x = bitcast i32 %thread to float
  %quotient = fdiv fast float 1.0, %x
  %local = alloca float, align 4
  %absolute = call float @dx.op.unary.f32(i32 6, float %quotient)
  store float %absolute, float* %local, align 4
  %reloaded = load float, float* %local, align 4
  ret void
}

declare i32 @dx.op.threadId.i32(i32, i32)
declare float @dx.op.unary.f32(i32, float)

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.entryPoints = !{!2}

!0 = !{i32 1, i32 0}
!1 = !{!"cs", i32 6, i32 0}
!2 = !{void ()* @main, !"main", null, null, !{i32 4, !{i32 1, i32 1, i32 1}}}
