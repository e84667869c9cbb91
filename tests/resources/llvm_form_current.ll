; RUN: dxil-opt %s --resources 2>&1 | FileCheck %s
; RUN: not dxil-opt %s -o %t.dxil 2>&1 | FileCheck %s --check-prefix=CONTAINER
; RUN: test ! -e %t.dxil
; RUN: not dxil-opt %s -passes=reduce-msaa -S 2>&1 | FileCheck %s --check-prefix=PASS

; CHECK:      t1, space0 1 albedo SRV Texture2D unused 4 x f32
; CHECK-NEXT: t2, space0 1 - SRV Texture2DMS unused 2 x u32, 8 samples
; CHECK-NEXT: b0, space3 1 - CBuffer CBuffer unused 20 bytes
; CHECK-NEXT: s0, space0 1 - Sampler Sampler unused comparison
; CONTAINER: error: {{.*}}cannot make a container: the module is not compiled DXIL
; PASS: error: {{.*}}reduce-msaa: the module is not compiled DXIL

@name = private constant [7 x i8] c"albedo\00"

define void @main() {
  %sampler = call target("dx.Sampler", 1) @llvm.dx.resource.handlefrombinding.sampler(i32 0, i32 0, i32 1, i32 0, ptr null)
  %constants = call target("dx.CBuffer", <{ <4 x float>, i32 }>) @llvm.dx.resource.handlefrombinding.constants(i32 3, i32 0, i32 1, i32 0, ptr null)
  %samples = call target("dx.MSTexture", <2 x i32>, 0, 8, 0, 3) @llvm.dx.resource.handlefrombinding.samples(i32 0, i32 2, i32 1, i32 0, ptr null)
  %albedo = call target("dx.Texture", <4 x float>, 0, 0, 0, 2) @llvm.dx.resource.handlefrombinding.albedo(i32 0, i32 1, i32 1, i32 0, ptr @name)
  ret void
}

declare target("dx.Sampler", 1) @llvm.dx.resource.handlefrombinding.sampler(i32, i32, i32, i32, ptr)
declare target("dx.CBuffer", <{ <4 x float>, i32 }>) @llvm.dx.resource.handlefrombinding.constants(i32, i32, i32, i32, ptr)
declare target("dx.MSTexture", <2 x i32>, 0, 8, 0, 3) @llvm.dx.resource.handlefrombinding.samples(i32, i32, i32, i32, ptr)
declare target("dx.Texture", <4 x float>, 0, 0, 0, 2) @llvm.dx.resource.handlefrombinding.albedo(i32, i32, i32, i32, ptr)
