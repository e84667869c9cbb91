; RUN: %opt -passes='print<dxil-resource>' -disable-output %s 2>&1 | FileCheck %s

; Records sort by class and then binding, count from 0 in each class, and are not repeated.

define void @main(i32 %index) {
  %particles = call target("dx.RawBuffer", { <4 x float>, i32 }, 1, 0) @llvm.dx.handle.fromBinding.particles(i32 4, i32 2, i32 1, i32 0, i1 false)
  %ordered = call target("dx.TypedBuffer", <4 x half>, 1, 1, 0) @llvm.dx.handle.fromBinding.ordered(i32 0, i32 7, i32 1, i32 0, i1 false)
  %signed = call target("dx.TypedBuffer", i32, 0, 0, 1) @llvm.dx.handle.fromBinding.signed(i32 2, i32 3, i32 24, i32 0, i1 false)
  %bytes = call target("dx.RawBuffer", i8, 0, 0) @llvm.dx.handle.fromBinding.bytes(i32 1, i32 8, i32 1, i32 0, i1 false)
  %signed.again = call target("dx.TypedBuffer", i32, 0, 0, 1) @llvm.dx.handle.fromBinding.signed(i32 2, i32 3, i32 24, i32 %index, i1 true)
  %points = call target("dx.RawBuffer", <3 x float>, 0, 0) @llvm.dx.handle.fromBinding.points(i32 1, i32 0, i32 -1, i32 5, i1 false)
  ret void
}

; CHECK:      Binding 0:
; CHECK-NEXT:   Symbol: ptr undef
; CHECK-NEXT:   Name: ""
; CHECK-NEXT:   Binding:
; CHECK-NEXT:     Record ID: 0
; CHECK-NEXT:     Space: 1
; CHECK-NEXT:     Lower Bound: 0
; CHECK-NEXT:     Size: 4294967295
; CHECK-NEXT:   Class: SRV
; CHECK-NEXT:   Kind: StructuredBuffer
; CHECK-NEXT:   Buffer Stride: 12

; CHECK:      Binding 1:
; CHECK:          Record ID: 1
; CHECK-NEXT:     Space: 1
; CHECK-NEXT:     Lower Bound: 8
; CHECK-NEXT:     Size: 1
; CHECK-NEXT:   Class: SRV
; CHECK-NEXT:   Kind: RawBuffer
; CHECK-EMPTY:

; CHECK-NEXT: Binding 2:
; CHECK:          Record ID: 2
; CHECK-NEXT:     Space: 2
; CHECK-NEXT:     Lower Bound: 3
; CHECK-NEXT:     Size: 24
; CHECK-NEXT:   Class: SRV
; CHECK-NEXT:   Kind: TypedBuffer
; CHECK-NEXT:   Element Type: i32
; CHECK-NEXT:   Element Count: 1

; CHECK:      Binding 3:
; CHECK:          Record ID: 0
; CHECK:        Class: UAV
; CHECK-NEXT:   Kind: TypedBuffer
; CHECK-NEXT:   Globally Coherent: 0
; CHECK-NEXT:   HasCounter: 0
; CHECK-NEXT:   IsROV: 1
; CHECK-NEXT:   Element Type: f16
; CHECK-NEXT:   Element Count: 4

; CHECK:      Binding 4:
; CHECK:          Record ID: 1
; CHECK-NEXT:     Space: 4
; CHECK-NEXT:     Lower Bound: 2
; CHECK:        Kind: StructuredBuffer
; CHECK:        IsROV: 0
; CHECK-NEXT:   Buffer Stride: 20
; CHECK-NEXT:   Alignment: 2
; CHECK-EMPTY:

; CHECK-NEXT: Call bound to 4: %particles =
; CHECK-NEXT: Call bound to 3: %ordered =
; CHECK-NEXT: Call bound to 2: %signed =
; CHECK-NEXT: Call bound to 1: %bytes =
; CHECK-NEXT: Call bound to 2: %signed.again =
; CHECK-NEXT: Call bound to 0: %points =

declare target("dx.RawBuffer", { <4 x float>, i32 }, 1, 0) @llvm.dx.handle.fromBinding.particles(i32, i32, i32, i32, i1)
declare target("dx.TypedBuffer", <4 x half>, 1, 1, 0) @llvm.dx.handle.fromBinding.ordered(i32, i32, i32, i32, i1)
declare target("dx.TypedBuffer", i32, 0, 0, 1) @llvm.dx.handle.fromBinding.signed(i32, i32, i32, i32, i1)
declare target("dx.RawBuffer", i8, 0, 0) @llvm.dx.handle.fromBinding.bytes(i32, i32, i32, i32, i1)
declare target("dx.RawBuffer", <3 x float>, 0, 0) @llvm.dx.handle.fromBinding.points(i32, i32, i32, i32, i1)
