; A valid pixel shader, which the tests break in one place at a time.

target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResRet.f32 = type { float, float, float, float, i32 }
%dx.types.CBufRet.f32 = type { float, float, float, float }
%Texture = type { <4 x float> }
%Buffer = type { float }
%Constants = type { float, float }
%Sampler = type { i32 }

@table = internal global [4 x float] zeroinitializer

define void @main() {
entry:
  %texture = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)
  %buffer = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 1, i1 false)
  %constants = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 2, i32 0, i32 0, i1 false)
  %sampler = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 3, i32 0, i32 0, i1 false)
  %u = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 undef)
  %index = call i32 @dx.op.loadInput.i32(i32 4, i32 1, i32 0, i8 0, i32 undef)
  %row = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %constants, i32 0)
  %v = extractvalue %dx.types.CBufRet.f32 %row, 0
  %texel = call %dx.types.ResRet.f32 @dx.op.sample.f32(i32 60, %dx.types.Handle %texture, %dx.types.Handle %sampler, float %u, float %v, float undef, float undef, i32 1, i32 1, i32 undef, float undef)
  %red = extractvalue %dx.types.ResRet.f32 %texel, 0
  %sine = call float @dx.op.unary.f32(i32 13, float %red)
  %slot = getelementptr [4 x float], [4 x float]* @table, i32 0, i32 %index
  %old = load float, float* %slot
  %sum = fadd float %old, %sine
  %is.dark = fcmp olt float %sum, 0.5
  br i1 %is.dark, label %dark, label %done
dark:
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %buffer, i32 %index, i32 0, float %sum, float undef, float undef, float undef, i8 1)
  br label %done
done:
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %sum)
  call void @dx.op.storeOutput.f32(i32 5, i32 1, i32 0, i8 0, float %v)
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) nounwind readonly
declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32) nounwind readnone
declare i32 @dx.op.loadInput.i32(i32, i32, i32, i8, i32) nounwind readnone
declare %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32, %dx.types.Handle, i32) nounwind readonly
declare %dx.types.ResRet.f32 @dx.op.sample.f32(i32, %dx.types.Handle, %dx.types.Handle, float, float, float, float, i32, i32, i32, float) nounwind readonly
declare float @dx.op.unary.f32(i32, float) nounwind readnone
declare void @dx.op.bufferStore.f32(i32, %dx.types.Handle, i32, i32, float, float, float, float, i8) nounwind
declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float) nounwind

!dx.version = !{!0}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.resources = !{!3}
!dx.typeAnnotations = !{!4}
!dx.entryPoints = !{!5}

!0 = !{i32 1, i32 0}
!1 = !{i32 1, i32 8}
!2 = !{!"ps", i32 6, i32 0}
!3 = !{!{!6}, !{!7, !8}, !{!9}, !{!10}}
!4 = !{i32 0, %Constants undef, !{i32 8, !{i32 6, !"v", i32 3, i32 0, i32 7, i32 9}, !{i32 6, !"w", i32 3, i32 4, i32 7, i32 9}}}
!5 = !{void ()* @main, !"main", !{!{!11, !12}, !{!13, !14}, null}, !3, null}
!6 = !{i32 0, %Texture* undef, !"albedo", i32 0, i32 0, i32 1, i32 2, i32 0, !{i32 0, i32 9}}
!7 = !{i32 0, %Buffer* undef, !"darks", i32 0, i32 1, i32 1, i32 12, i1 false, i1 false, i1 false, !{i32 1, i32 4}}
!8 = !{i32 1, %Buffer* undef, !"spare", i32 0, i32 2, i32 1, i32 12, i1 false, i1 false, i1 false, !{i32 1, i32 4}}
!9 = !{i32 0, %Constants* undef, !"Constants", i32 0, i32 0, i32 1, i32 8, null}
!10 = !{i32 0, %Sampler* undef, !"smooth", i32 0, i32 0, i32 1, i32 0, null}
!11 = !{i32 0, !"U", i8 9, i8 0, !15, i8 2, i32 1, i8 1, i32 0, i8 0, null}
!12 = !{i32 1, !"INDEX", i8 5, i8 0, !15, i8 1, i32 1, i8 1, i32 1, i8 0, null}
!13 = !{i32 0, !"SV_Target", i8 9, i8 16, !15, i8 0, i32 1, i8 1, i32 0, i8 0, null}
!14 = !{i32 1, !"SV_Depth", i8 9, i8 17, !15, i8 0, i32 1, i8 1, i32 -1, i8 -1, null}
!15 = !{i32 0}
