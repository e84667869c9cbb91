; Each RUN line puts another malformed type in the place of HANDLE.

; RUN: sed 's/HANDLE/i32/' %s | not dxil-opt --resources 2>&1 | FileCheck %s --check-prefixes=PLAIN,CALL
; PLAIN: the handle's type i32 is not a target type

; RUN: sed 's/HANDLE/target("spirv.Image")/' %s | not dxil-opt --resources 2>&1 | FileCheck %s --check-prefixes=FOREIGN,CALL
; FOREIGN: "spirv.Image" is not a resource type

; RUN: sed 's/HANDLE/target("dx.TypedBuffer", float, 1, 0)/' %s | not dxil-opt --resources 2>&1 | FileCheck %s --check-prefixes=TYPED,CALL
; TYPED: the type "dx.TypedBuffer" takes (element, writable, rov, signed)

; RUN: sed 's/HANDLE/target("dx.RawBuffer", 1, 0)/' %s | not dxil-opt --resources 2>&1 | FileCheck %s --check-prefixes=RAW,CALL
; RAW: the type "dx.RawBuffer" takes (element, writable, rov)

; RUN: sed 's/HANDLE/target("dx.RawBuffer", i8, 2, 0)/' %s | not dxil-opt --resources 2>&1 | FileCheck %s --check-prefixes=FLAG,CALL
; FLAG: `writable` is 2, not 0 or 1

; RUN: sed 's/HANDLE/target("dx.RawBuffer", i8, 0, 1)/' %s | not dxil-opt --resources 2>&1 | FileCheck %s --check-prefixes=ORDERED,CALL
; ORDERED: a rasterizer-ordered view must be writable

; RUN: sed 's/HANDLE/target("dx.TypedBuffer", { float }, 0, 0, 0)/' %s | not dxil-opt --resources 2>&1 | FileCheck %s --check-prefixes=STRUCT,CALL
; STRUCT: the element type { float } is not a number or a vector of numbers

; RUN: sed 's/HANDLE/target("dx.TypedBuffer", <8 x float>, 0, 0, 0)/' %s | not dxil-opt --resources 2>&1 | FileCheck %s --check-prefixes=WIDE,CALL
; WIDE: the element type <8 x float> has more than 4 components

; RUN: sed 's/HANDLE/target("dx.RawBuffer", ptr, 0, 0)/' %s | not dxil-opt --resources 2>&1 | FileCheck %s --check-prefixes=POINTER,CALL
; POINTER: a buffer cannot hold ptr

; RUN: sed 's/HANDLE/target("dx.Texture", float, 0, 0, 0, 3)/' %s | not dxil-opt --resources 2>&1 | FileCheck %s --check-prefixes=SHAPE,CALL
; SHAPE: the dimension 3 does not fit the type

; RUN: sed 's/HANDLE/target("dx.Sampler", 9)/' %s | not dxil-opt --resources 2>&1 | FileCheck %s --check-prefixes=SAMPLER,CALL
; SAMPLER: 9 is not a sampler type

; RUN: sed 's/HANDLE/target("dx.FeedbackTexture", 5, 17)/' %s | not dxil-opt --resources 2>&1 | FileCheck %s --check-prefixes=FEEDBACK,CALL
; FEEDBACK: 5 is not a feedback type

; RUN: sed 's/HANDLE/target("dx.CBuffer")/' %s | not dxil-opt --resources 2>&1 | FileCheck %s --check-prefixes=CBUFFER,CALL
; CBUFFER: the type "dx.CBuffer" takes (contents)

; CALL-SAME: in `%handle = call {{.*}} @llvm.dx.handle.fromBinding.bad(i32 0, i32 5,

define void @main() {
  %handle = call HANDLE @llvm.dx.handle.fromBinding.bad(i32 0, i32 5, i32 1, i32 0, i1 false)
  ret void
}

declare HANDLE @llvm.dx.handle.fromBinding.bad(i32, i32, i32, i32, i1)
