target datalayout = "e-m:e-p:32:32-i1:32-i8:8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.CBufRet.f32 = type { float, float, float, float }
%Sun = type { <3 x float> }

define void @main() !dbg !47 {
  %Sun_cbuffer = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 2, i32 0, i32 0, i1 false), !dbg !78  ; CreateHandle(resourceClass, rangeId, index, nonUniformIndex)
  %1 = call float @dx.op.loadInput.f32(i32 4, i32 1, i32 0, i8 0, i32 undef), !dbg !78  ; LoadInput(inputSigId, rowIndex, colIndex, gsVertexAxis)
  call void @llvm.dbg.value(metadata float %1, metadata !79, metadata !DIExpression(DW_OP_LLVM_fragment, 0, 32)), !dbg !78
  %2 = call float @dx.op.loadInput.f32(i32 4, i32 1, i32 0, i8 1, i32 undef), !dbg !78  ; LoadInput(inputSigId, rowIndex, colIndex, gsVertexAxis)
  call void @llvm.dbg.value(metadata float %2, metadata !79, metadata !DIExpression(DW_OP_LLVM_fragment, 32, 32)), !dbg !78
  %3 = call float @dx.op.loadInput.f32(i32 4, i32 1, i32 0, i8 2, i32 undef), !dbg !78  ; LoadInput(inputSigId, rowIndex, colIndex, gsVertexAxis)
  call void @llvm.dbg.value(metadata float %3, metadata !79, metadata !DIExpression(DW_OP_LLVM_fragment, 64, 32)), !dbg !78
  %4 = call float @dx.op.loadInput.f32(i32 4, i32 1, i32 0, i8 3, i32 undef), !dbg !78  ; LoadInput(inputSigId, rowIndex, colIndex, gsVertexAxis)
  call void @llvm.dbg.value(metadata float %1, metadata !79, metadata !DIExpression(DW_OP_LLVM_fragment, 0, 32)), !dbg !78
  call void @llvm.dbg.value(metadata float %2, metadata !79, metadata !DIExpression(DW_OP_LLVM_fragment, 32, 32)), !dbg !78
  call void @llvm.dbg.value(metadata float %3, metadata !79, metadata !DIExpression(DW_OP_LLVM_fragment, 64, 32)), !dbg !78
  call void @llvm.dbg.value(metadata float %4, metadata !79, metadata !DIExpression(DW_OP_LLVM_fragment, 96, 32)), !dbg !78
  %5 = call float @dx.op.dot3.f32(i32 55, float %1, float %2, float %3, float %1, float %2, float %3), !dbg !80  ; Dot3(ax, ay, az, bx, by, bz)
  %Rsqrt = call float @dx.op.unary.f32(i32 25, float %5), !dbg !80  ; Rsqrt(value)
  %.i0 = fmul fast float %Rsqrt, %1, !dbg !80
  %.i1 = fmul fast float %Rsqrt, %2, !dbg !80
  %.i2 = fmul fast float %Rsqrt, %3, !dbg !80
  call void @llvm.dbg.value(metadata float %.i0, metadata !81, metadata !DIExpression(DW_OP_LLVM_fragment, 0, 32)), !dbg !82
  call void @llvm.dbg.value(metadata float %.i1, metadata !81, metadata !DIExpression(DW_OP_LLVM_fragment, 32, 32)), !dbg !82
  call void @llvm.dbg.value(metadata float %.i2, metadata !81, metadata !DIExpression(DW_OP_LLVM_fragment, 64, 32)), !dbg !82
  call void @llvm.dbg.value(metadata float %.i0, metadata !83, metadata !DIExpression(DW_OP_LLVM_fragment, 0, 32)), !dbg !84
  call void @llvm.dbg.value(metadata float %.i1, metadata !83, metadata !DIExpression(DW_OP_LLVM_fragment, 32, 32)), !dbg !84
  call void @llvm.dbg.value(metadata float %.i2, metadata !83, metadata !DIExpression(DW_OP_LLVM_fragment, 64, 32)), !dbg !84
  call void @llvm.dbg.value(metadata float %4, metadata !81, metadata !DIExpression(DW_OP_LLVM_fragment, 96, 32)), !dbg !82
  call void @llvm.dbg.value(metadata float %4, metadata !83, metadata !DIExpression(DW_OP_LLVM_fragment, 96, 32)), !dbg !84
  %6 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %Sun_cbuffer, i32 0), !dbg !86  ; CBufferLoadLegacy(handle, regIndex)
  %7 = extractvalue %dx.types.CBufRet.f32 %6, 0, !dbg !86
  %8 = extractvalue %dx.types.CBufRet.f32 %6, 1, !dbg !86
  %9 = extractvalue %dx.types.CBufRet.f32 %6, 2, !dbg !86
  %10 = call float @dx.op.dot3.f32(i32 55, float %.i0, float %.i1, float %.i2, float %7, float %8, float %9), !dbg !87  ; Dot3(ax, ay, az, bx, by, bz)
  call void @llvm.dbg.value(metadata float %10, metadata !88, metadata !DIExpression()), !dbg !89
  %11 = fadd fast float %10, %4, !dbg !90
  %12 = fadd fast float %4, 1.000000e+00, !dbg !91
  %13 = fdiv fast float %11, %12, !dbg !92
  %Saturate = call float @dx.op.unary.f32(i32 7, float %13), !dbg !93  ; Saturate(value)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %Saturate), !dbg !94  ; StoreOutput(outputSigId, rowIndex, colIndex, value)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float %Saturate), !dbg !94  ; StoreOutput(outputSigId, rowIndex, colIndex, value)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 2, float %Saturate), !dbg !94  ; StoreOutput(outputSigId, rowIndex, colIndex, value)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 3, float %Saturate), !dbg !94  ; StoreOutput(outputSigId, rowIndex, colIndex, value)
  ret void, !dbg !94
}

; Function Attrs: nounwind memory(none)
declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32) #0

; Function Attrs: nounwind
declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float) #1

; Function Attrs: nounwind memory(none)
declare float @dx.op.dot3.f32(i32, float, float, float, float, float, float) #0

; Function Attrs: nounwind memory(none)
declare float @dx.op.unary.f32(i32, float) #0

; Function Attrs: nounwind memory(read)
declare %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32, %dx.types.Handle, i32) #2

; Function Attrs: nounwind memory(read)
declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #2

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare void @llvm.dbg.value(metadata, metadata, metadata) #3

attributes #0 = { nounwind memory(none) }
attributes #1 = { nounwind }
attributes #2 = { nounwind memory(read) }
attributes #3 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!18, !19}
!llvm.ident = !{!20}
!dx.source.contents = !{!21}
!dx.source.defines = !{!2}
!dx.source.mainFileName = !{!22}
!dx.source.args = !{!23}
!dx.version = !{!24}
!dx.valver = !{!25}
!dx.shaderModel = !{!26}
!dx.resources = !{!27}
!dx.typeAnnotations = !{!30, !33}
!dx.viewIdState = !{!36}
!dx.entryPoints = !{!37}
!dxil.debug.links = !{!46, !59}
!dxil-opt.parts = !{!68, !69, !70, !71, !72, !73, !74, !75, !76, !77}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, producer: "dxc(private) 1.9.0.1 (3e6e1485)", isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug, enums: !2, globals: !3)
!1 = !DIFile(filename: "roundtrip/debug_embedded.hlsl", directory: "")
!2 = !{}
!3 = !{!4}
!4 = distinct !DIGlobalVariableExpression(var: !5, expr: !DIExpression())
!5 = !DIGlobalVariable(name: "toSun", linkageName: "\01?toSun@Sun@@3V?$vector@M$02@@B", scope: !0, file: !1, line: 5, type: !6, isLocal: false, isDefinition: true)
!6 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !7)
!7 = !DIDerivedType(tag: DW_TAG_typedef, name: "float3", file: !1, line: 5, baseType: !8)
!8 = !DICompositeType(tag: DW_TAG_class_type, name: "vector<float, 3>", file: !1, line: 5, size: 96, align: 32, elements: !9, templateParams: !14)
!9 = !{!10, !12, !13}
!10 = !DIDerivedType(tag: DW_TAG_member, name: "x", scope: !8, file: !1, line: 5, baseType: !11, size: 32, align: 32, flags: DIFlagPublic)
!11 = !DIBasicType(name: "float", size: 32, align: 32, encoding: DW_ATE_float)
!12 = !DIDerivedType(tag: DW_TAG_member, name: "y", scope: !8, file: !1, line: 5, baseType: !11, size: 32, align: 32, offset: 32, flags: DIFlagPublic)
!13 = !DIDerivedType(tag: DW_TAG_member, name: "z", scope: !8, file: !1, line: 5, baseType: !11, size: 32, align: 32, offset: 64, flags: DIFlagPublic)
!14 = !{!15, !16}
!15 = !DITemplateTypeParameter(name: "element", type: !11)
!16 = !DITemplateValueParameter(name: "element_count", type: !17, value: i32 3)
!17 = !DIBasicType(name: "int", size: 32, align: 32, encoding: DW_ATE_signed)
!18 = !{i32 2, !"Dwarf Version", i32 4}
!19 = !{i32 2, !"Debug Info Version", i32 3}
!20 = !{!"dxc(private) 1.9.0.1 (3e6e1485)"}
!21 = !{!"roundtrip\\debug_embedded.hlsl", !"// dxc: -T ps_6_0 -E main -Zi -Qembed_debug\0A// expect: validates and behaves the same; embedded source, line numbers and variable names survive.\0A//   After a pass, the debug copy of the program matches the program, or the user is told it does not.\0Astruct Surface { float3 normal; float roughness; };\0Acbuffer Sun : register(b0) { float3 toSun; };\0A\0Afloat wrapDiffuse(Surface s) {\0A  float facing = dot(s.normal, toSun);\0A  return saturate((facing + s.roughness) / (1 + s.roughness));\0A}\0A\0Afloat4 main(float4 pos : SV_Position, float4 packed : NORMAL) : SV_Target {\0A  Surface s = { normalize(packed.xyz), packed.w };\0A  return wrapDiffuse(s);\0A}\0A"}
!22 = !{!"roundtrip\\debug_embedded.hlsl"}
!23 = !{!"-T", !"ps_6_0", !"-E", !"main", !"-Zi", !"-Qembed_debug"}
!24 = !{i32 1, i32 0}
!25 = !{i32 1, i32 10}
!26 = !{!"ps", i32 6, i32 0}
!27 = !{null, null, !28, null}
!28 = !{!29}
!29 = !{i32 0, %Sun* undef, !"Sun", i32 0, i32 0, i32 1, i32 12, null}
!30 = !{i32 0, %Sun undef, !31}
!31 = !{i32 12, !32}
!32 = !{i32 6, !"toSun", i32 3, i32 0, i32 7, i32 9}
!33 = !{i32 1, void ()* @main, !34}
!34 = !{!35}
!35 = !{i32 0, !2, !2}
!36 = !{[10 x i32] [i32 8, i32 4, i32 0, i32 0, i32 0, i32 0, i32 15, i32 15, i32 15, i32 15]}
!37 = !{void ()* @main, !"main", !38, !27, null}
!38 = !{!39, !44, null}
!39 = !{!40, !42}
!40 = !{i32 0, !"SV_Position", i8 9, i8 3, !41, i8 4, i32 1, i8 4, i32 0, i8 0, null}
!41 = !{i32 0}
!42 = !{i32 1, !"NORMAL", i8 9, i8 0, !41, i8 2, i32 1, i8 4, i32 1, i8 0, !43}
!43 = !{i32 3, i32 15}
!44 = !{!45}
!45 = !{i32 0, !"SV_Target", i8 9, i8 16, !41, i8 0, i32 1, i8 4, i32 0, i8 0, !43}
!46 = !{!47, void ()* @main}
!47 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 12, type: !48, scopeLine: 12, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !0)
!48 = !DISubroutineType(types: !49)
!49 = !{!50, !50, !50}
!50 = !DIDerivedType(tag: DW_TAG_typedef, name: "float4", file: !1, line: 5, baseType: !51)
!51 = !DICompositeType(tag: DW_TAG_class_type, name: "vector<float, 4>", file: !1, line: 5, size: 128, align: 32, elements: !52, templateParams: !57)
!52 = !{!53, !54, !55, !56}
!53 = !DIDerivedType(tag: DW_TAG_member, name: "x", scope: !51, file: !1, line: 5, baseType: !11, size: 32, align: 32, flags: DIFlagPublic)
!54 = !DIDerivedType(tag: DW_TAG_member, name: "y", scope: !51, file: !1, line: 5, baseType: !11, size: 32, align: 32, offset: 32, flags: DIFlagPublic)
!55 = !DIDerivedType(tag: DW_TAG_member, name: "z", scope: !51, file: !1, line: 5, baseType: !11, size: 32, align: 32, offset: 64, flags: DIFlagPublic)
!56 = !DIDerivedType(tag: DW_TAG_member, name: "w", scope: !51, file: !1, line: 5, baseType: !11, size: 32, align: 32, offset: 96, flags: DIFlagPublic)
!57 = !{!15, !58}
!58 = !DITemplateValueParameter(name: "element_count", type: !17, value: i32 4)
!59 = !{!0, !60}
!60 = !{!47, !61}
!61 = distinct !DISubprogram(name: "wrapDiffuse", linkageName: "\01?wrapDiffuse@@YAMUSurface@@@Z", scope: !1, file: !1, line: 7, type: !62, scopeLine: 7, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !0)
!62 = !DISubroutineType(types: !63)
!63 = !{!11, !64}
!64 = !DICompositeType(tag: DW_TAG_structure_type, name: "Surface", file: !1, line: 4, size: 128, align: 32, elements: !65)
!65 = !{!66, !67}
!66 = !DIDerivedType(tag: DW_TAG_member, name: "normal", scope: !64, file: !1, line: 4, baseType: !7, size: 96, align: 32)
!67 = !DIDerivedType(tag: DW_TAG_member, name: "roughness", scope: !64, file: !1, line: 4, baseType: !11, size: 32, align: 32, offset: 96)
!68 = !{i32 1}
!69 = !{!"SFI0", !"0000000000000000"}
!70 = !{!"ISG1", !"02000000080000000000000048000000000000000100000003000000000000000f000000000000000000000054000000000000000000000003000000010000000f0f00000000000053565f506f736974696f6e004e4f524d414c0000"}
!71 = !{!"OSG1", !"01000000080000000000000028000000000000004000000003000000000000000f0000000000000053565f546172676574000000"}
!72 = !{!"PSV0", !"380000000000000000000000000000000000000000000000ffffffff00000000020100020100000000000000000000000000000008000000000000000100000018000000020000000000000000000000000000000d0000000000000010000000004e4f524d414c006d61696e00000000010000000000000010000000000000000000000001004403030400000100000000000000010144000302000000000000000000000100441003000000000000000000000000000000000000000f0000000f0000000f0000000f000000"}
!73 = !{!"ILDB", !"60000000060000004458494c000100001000000000000000"}
!74 = !{!"STAT", !"60000000850100004458494c0001000010000000fc0500004243c0de210c00007c0100000b82200002000000130000000781239141c80449061032399201840c250508191e048b628014450242920b42a41032143808184b0a32528848901420434688a500193242e4480e909122c4504151818ce183e58a0429460651180000080000001b8ce0ffffffff074002a80d84f0ffffffff03206d3086ffffffff1f0009a800491800000300000013826042204c080600000000892000002200000032224809206485049322a484049322e384a19014124c8a8c0b84a44c106c23002500146600e608c0608e0029c620841442a61880105206a1820c32c61863902ac32083d851c3e54fd843483eb751c54a4c7e71db8818630c2af70c973f610f21f921d00c0b818257084720a138471014039242c8243a10308c300c37b05483824b38150800000000131472c08774608736688779680372c0870daf500e6dd00e7a500e6d000f7a300772a0077320076d900e71a0077320076d900e78a0077320076d900e7160077a300772d006e9300772a0077320076d900e7640077a600774d006e6100776a0077320076d600e7320077a300772d006e6600774a0077640076de00e78a0077160077a300772a007764007439e0008000000000000000000863c06100001000000000000000c79102000040000000000000018f2284000040000000000000030e4618000080000000000000060c81301013000000000000000c0908702026000000000000000802c1010000000321e981419114c908c092647c6044322253002500c855106e55012a5511e4551308540a524caa01046008aa04008cf00509e01203d968210000000cff33c0000791800007a0000001a034c90460213c48f0c6f0c054e2ecd2e8cae2c0524c625c705c625060465a6cca62c8606a7266543104c1088638240201b8481d820100405b8b90902916c180e849820641a87a93ab70902a16c400865218881013604cd0602001c608280652ce8dea6eadc2608c4324120980902d14c10086703824412315195b44160ac0d03015d130401d8006c18084ddb106c1b8621e32608dab621f048b485a5b97199b2fa827a9b4ba34b7b739b2014d304a1a03604c404a1a8260885b56121c2400cc6800cca602803c20c001a4e4f524d414c1384e29a2010cf064152830dcb800662600664900643190c66b0061b843360032653565f546172676574138402dbb0106e20066f40066630940161066bb02180830d431bc401b0a1c8c0400e1e808619db5b18dddc04818058a4b9cdd1cd4d108888c65cdad9171bd904819068cca59d7dcdd16d40e8a00eece00ef0200ff4200faab0b1d9b5b9a49195b9d14d09822a64782e76657273696f6e5302a209199e8b5d189b5d99dc94a0a84386e7328716465626d7f44656c6362540ca90e1b9c895cdbdd5c98d95cd4d099c4a64782e74797065416e6e6f746174696f6e7353848bab4386e762975676974436451746573625f0ea90e1b994b9d1c9e541bda5b9d1cd4d09e4a00b199ecbd85b9d1b5d99dcdc94400f0000791800004c0000003308801cc4e11c6614013d88433884c38c4280077978077398710ce6000fed100ef4800e330c421ec2c11dcea11c6630053d88433884831bcc033dc8433d8c033dcc788c7470077b08077948877070077a700376788770208719cc110eec900ee1300f6e300fe3f00ef0500e3310c41dde211cd8211dc2611e6630893bbc833bd04339b4033cbc833c84033bccf0147660077b680737688772680737808770908770600776280776f8057678877780875f08877118877298877998812ceef00eeee00ef5c00eec300362c8a11ce4a11ccca11ce4a11cdc611cca211cc4811dca6106d6904339c84339984339c84339b8c33894433888033b94c32fbc833cfc823bd4033bb0c30cc421077c70037a288776808719d1430ef8e006e4200ee7e006f6100ef2c00ee1900fef500ff4000000712000001b00000056b00d97ef3cbe1050454144a5030c25610002e617b76d06d270f9cee30b11014c440834c342d880335cbef3f88333dd7e71db16300d97ef3cfee20083d83cd4e417b76d02d570f9cee34b93131128353dd4e417b76d04cf70f9cee3530d10617e71db06403000d20000000000000000"}
!75 = !{!"ILDN", !"0000240065336130623935313562383363366433623261626234663461633733353434392e70646200000000"}
!76 = !{!"HASH", !"00000000e3a0b9515b83c6d3b2abb4f4ac735449"}
!77 = !{!"DXIL", !"60000000060000004458494c000100001000000000000000"}
!78 = !DILocation(line: 12, column: 46, scope: !47)
!79 = !DILocalVariable(name: "packed", arg: 2, scope: !47, file: !1, line: 12, type: !50)
!80 = !DILocation(line: 13, column: 17, scope: !47)
!81 = !DILocalVariable(name: "s", scope: !47, file: !1, line: 13, type: !64)
!82 = !DILocation(line: 13, column: 11, scope: !47)
!83 = !DILocalVariable(name: "s", arg: 1, scope: !61, file: !1, line: 7, type: !64)
!84 = !DILocation(line: 7, column: 27, scope: !61, inlinedAt: !85)
!85 = distinct !DILocation(line: 14, column: 10, scope: !47)
!86 = !DILocation(line: 8, column: 32, scope: !61, inlinedAt: !85)
!87 = !DILocation(line: 8, column: 18, scope: !61, inlinedAt: !85)
!88 = !DILocalVariable(name: "facing", scope: !61, file: !1, line: 8, type: !11)
!89 = !DILocation(line: 8, column: 9, scope: !61, inlinedAt: !85)
!90 = !DILocation(line: 9, column: 27, scope: !61, inlinedAt: !85)
!91 = !DILocation(line: 9, column: 47, scope: !61, inlinedAt: !85)
!92 = !DILocation(line: 9, column: 42, scope: !61, inlinedAt: !85)
!93 = !DILocation(line: 9, column: 10, scope: !61, inlinedAt: !85)
!94 = !DILocation(line: 14, column: 3, scope: !47)
