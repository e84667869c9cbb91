target datalayout = "e-m:e-p:32:32-i1:32-i8:8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResRet.f32 = type { float, float, float, float, i32 }
%"class.Texture2D<vector<float, 4> >" = type { <4 x float>, %"class.Texture2D<vector<float, 4> >::mips_type" }
%"class.Texture2D<vector<float, 4> >::mips_type" = type { i32 }
%struct.SamplerState = type { i32 }

define void @main() !dbg !52 {
  %image_texture_2d = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 3, i1 false), !dbg !76  ; CreateHandle(resourceClass, rangeId, index, nonUniformIndex)
  %nearest_sampler = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 3, i32 0, i32 2, i1 false), !dbg !76  ; CreateHandle(resourceClass, rangeId, index, nonUniformIndex)
  %1 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 undef), !dbg !77  ; LoadInput(inputSigId, rowIndex, colIndex, gsVertexAxis)
  %2 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 1, i32 undef), !dbg !77  ; LoadInput(inputSigId, rowIndex, colIndex, gsVertexAxis)
  call void @llvm.dbg.value(metadata float %1, metadata !78, metadata !DIExpression(DW_OP_LLVM_fragment, 0, 32)), !dbg !77
  call void @llvm.dbg.value(metadata float %2, metadata !78, metadata !DIExpression(DW_OP_LLVM_fragment, 32, 32)), !dbg !77
  %3 = call %dx.types.ResRet.f32 @dx.op.sample.f32(i32 60, %dx.types.Handle %image_texture_2d, %dx.types.Handle %nearest_sampler, float %1, float %2, float undef, float undef, i32 0, i32 0, i32 undef, float undef), !dbg !76  ; Sample(srv, sampler, coord0, coord1, coord2, coord3, offset0, offset1, offset2, clamp)
  %4 = extractvalue %dx.types.ResRet.f32 %3, 0, !dbg !76
  %5 = extractvalue %dx.types.ResRet.f32 %3, 1, !dbg !76
  %6 = extractvalue %dx.types.ResRet.f32 %3, 2, !dbg !76
  %7 = extractvalue %dx.types.ResRet.f32 %3, 3, !dbg !76
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %4), !dbg !79  ; StoreOutput(outputSigId, rowIndex, colIndex, value)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float %5), !dbg !79  ; StoreOutput(outputSigId, rowIndex, colIndex, value)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 2, float %6), !dbg !79  ; StoreOutput(outputSigId, rowIndex, colIndex, value)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 3, float %7), !dbg !79  ; StoreOutput(outputSigId, rowIndex, colIndex, value)
  ret void, !dbg !79
}

; Function Attrs: nounwind memory(none)
declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32) #0

; Function Attrs: nounwind
declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float) #1

; Function Attrs: nounwind memory(read)
declare %dx.types.ResRet.f32 @dx.op.sample.f32(i32, %dx.types.Handle, %dx.types.Handle, float, float, float, float, i32, i32, i32, float) #2

; Function Attrs: nounwind memory(read)
declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #2

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare void @llvm.dbg.value(metadata, metadata, metadata) #3

attributes #0 = { nounwind memory(none) }
attributes #1 = { nounwind }
attributes #2 = { nounwind memory(read) }
attributes #3 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!23, !24}
!llvm.ident = !{!25}
!dx.source.contents = !{!26}
!dx.source.defines = !{!2}
!dx.source.mainFileName = !{!27}
!dx.source.args = !{!28}
!dx.version = !{!29}
!dx.valver = !{!30}
!dx.shaderModel = !{!31}
!dx.resources = !{!32}
!dx.typeAnnotations = !{!38}
!dx.viewIdState = !{!41}
!dx.entryPoints = !{!42}
!dxil.debug.links = !{!51, !63}
!dxil-opt.parts = !{!65, !66, !67, !68, !69, !70, !71, !72, !73, !74, !75}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, producer: "dxc(private) 1.9.0.1 (3e6e1485)", isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug, enums: !2, globals: !3)
!1 = !DIFile(filename: "container/every_part.hlsl", directory: "")
!2 = !{}
!3 = !{!4, !20}
!4 = distinct !DIGlobalVariableExpression(var: !5, expr: !DIExpression())
!5 = !DIGlobalVariable(name: "image", linkageName: "\01?image@@3V?$Texture2D@V?$vector@M$03@@@@A", scope: !0, file: !1, line: 4, type: !6, isLocal: false, isDefinition: true)
!6 = !DICompositeType(tag: DW_TAG_class_type, name: "Texture2D<vector<float, 4> >", file: !1, line: 4, size: 160, align: 32, elements: !2, templateParams: !7)
!7 = !{!8}
!8 = !DITemplateTypeParameter(name: "element", type: !9)
!9 = !DICompositeType(tag: DW_TAG_class_type, name: "vector<float, 4>", file: !1, size: 128, align: 32, elements: !10, templateParams: !16)
!10 = !{!11, !13, !14, !15}
!11 = !DIDerivedType(tag: DW_TAG_member, name: "x", scope: !9, file: !1, baseType: !12, size: 32, align: 32, flags: DIFlagPublic)
!12 = !DIBasicType(name: "float", size: 32, align: 32, encoding: DW_ATE_float)
!13 = !DIDerivedType(tag: DW_TAG_member, name: "y", scope: !9, file: !1, baseType: !12, size: 32, align: 32, offset: 32, flags: DIFlagPublic)
!14 = !DIDerivedType(tag: DW_TAG_member, name: "z", scope: !9, file: !1, baseType: !12, size: 32, align: 32, offset: 64, flags: DIFlagPublic)
!15 = !DIDerivedType(tag: DW_TAG_member, name: "w", scope: !9, file: !1, baseType: !12, size: 32, align: 32, offset: 96, flags: DIFlagPublic)
!16 = !{!17, !18}
!17 = !DITemplateTypeParameter(name: "element", type: !12)
!18 = !DITemplateValueParameter(name: "element_count", type: !19, value: i32 4)
!19 = !DIBasicType(name: "int", size: 32, align: 32, encoding: DW_ATE_signed)
!20 = distinct !DIGlobalVariableExpression(var: !21, expr: !DIExpression())
!21 = !DIGlobalVariable(name: "nearest", linkageName: "\01?nearest@@3USamplerState@@A", scope: !0, file: !1, line: 5, type: !22, isLocal: false, isDefinition: true)
!22 = !DICompositeType(tag: DW_TAG_structure_type, name: "SamplerState", file: !1, line: 5, size: 32, align: 32, elements: !2)
!23 = !{i32 2, !"Dwarf Version", i32 4}
!24 = !{i32 2, !"Debug Info Version", i32 3}
!25 = !{!"dxc(private) 1.9.0.1 (3e6e1485)"}
!26 = !{!"container\\every_part.hlsl", !"// dxc: -T ps_6_0 -Zi -Qembed_debug -validator-version 1.6\0A// Validator 1.6 leaves signatures unpadded, so the parts after them start at odd offsets.\0A\0ATexture2D<float4> image : register(t3, space1);\0ASamplerState nearest : register(s2);\0A\0A[RootSignature(\22RootFlags(DENY_HULL_SHADER_ROOT_ACCESS), \22\0A               \22RootConstants(num32BitConstants = 5, b1, space = 4), \22\0A               \22DescriptorTable(SRV(t3, space = 1, numDescriptors = 2, flags = DATA_STATIC), \22\0A               \22                UAV(u0, numDescriptors = unbounded, offset = 8), \22\0A               \22                visibility = SHADER_VISIBILITY_PIXEL), \22\0A               \22CBV(b7), SRV(t9), UAV(u1, space = 2, flags = DATA_VOLATILE), \22\0A               \22StaticSampler(s2, visibility = SHADER_VISIBILITY_PIXEL)\22)]\0Afloat4 main(float2 uv : UV) : SV_Target {\0A  return image.Sample(nearest, uv);\0A}\0A"}
!27 = !{!"container\\every_part.hlsl"}
!28 = !{!"-T", !"ps_6_0", !"-Zi", !"-Qembed_debug", !"-validator-version", !"1.6"}
!29 = !{i32 1, i32 0}
!30 = !{i32 1, i32 6}
!31 = !{!"ps", i32 6, i32 0}
!32 = !{!33, null, null, !36}
!33 = !{!34}
!34 = !{i32 0, %"class.Texture2D<vector<float, 4> >"* undef, !"image", i32 1, i32 3, i32 1, i32 2, i32 0, !35}
!35 = !{i32 0, i32 9}
!36 = !{!37}
!37 = !{i32 0, %struct.SamplerState* undef, !"nearest", i32 0, i32 2, i32 1, i32 0, null}
!38 = !{i32 1, void ()* @main, !39}
!39 = !{!40}
!40 = !{i32 0, !2, !2}
!41 = !{[4 x i32] [i32 2, i32 4, i32 15, i32 15]}
!42 = !{void ()* @main, !"main", !43, !32, null}
!43 = !{!44, !48, null}
!44 = !{!45}
!45 = !{i32 0, !"UV", i8 9, i8 0, !46, i8 2, i32 1, i8 2, i32 0, i8 0, !47}
!46 = !{i32 0}
!47 = !{i32 3, i32 3}
!48 = !{!49}
!49 = !{i32 0, !"SV_Target", i8 9, i8 16, !46, i8 0, i32 1, i8 4, i32 0, i8 0, !50}
!50 = !{i32 3, i32 15}
!51 = !{!52, void ()* @main}
!52 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 14, type: !53, scopeLine: 14, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !0)
!53 = !DISubroutineType(types: !54)
!54 = !{!55, !56}
!55 = !DIDerivedType(tag: DW_TAG_typedef, name: "float4", file: !1, baseType: !9)
!56 = !DIDerivedType(tag: DW_TAG_typedef, name: "float2", file: !1, baseType: !57)
!57 = !DICompositeType(tag: DW_TAG_class_type, name: "vector<float, 2>", file: !1, size: 64, align: 32, elements: !58, templateParams: !61)
!58 = !{!59, !60}
!59 = !DIDerivedType(tag: DW_TAG_member, name: "x", scope: !57, file: !1, baseType: !12, size: 32, align: 32, flags: DIFlagPublic)
!60 = !DIDerivedType(tag: DW_TAG_member, name: "y", scope: !57, file: !1, baseType: !12, size: 32, align: 32, offset: 32, flags: DIFlagPublic)
!61 = !{!17, !62}
!62 = !DITemplateValueParameter(name: "element_count", type: !19, value: i32 2)
!63 = !{!0, !64}
!64 = !{!52}
!65 = !{i32 1}
!66 = !{!"SFI0", !"0000000000000000"}
!67 = !{!"ISG1", !"01000000080000000000000028000000000000000000000003000000000000000303000000000000555600"}
!68 = !{!"OSG1", !"01000000080000000000000028000000000000004000000003000000000000000f0000000000000053565f54617267657400"}
!69 = !{!"PSV0", !"300000000000000000000000000000000000000000000000ffffffff0000000001010001010000000000000000000000000000000200000018000000010000000000000002000000020000000e00000000000000030000000100000003000000030000000200000000000000040000000055560001000000000000001000000001000000000000000100420003020000000000000000000001004410030000000f0000000f0000000000000000000000"}
!70 = !{!"RTS0", !"02000000050000001800000001000000bc000000040000000100000000000000540000000000000005000000600000000200000000000000980000000300000000000000a40000000400000000000000b000000001000000040000000500000002000000680000000000000002000000030000000100000008000000ffffffff01000000ffffffff00000000000000000000000008000000070000000000000000000000090000000000000000000000010000000200000002000000550000000100000001000000010000000000000010000000040000000200000000000000ffff7f7f020000000000000005000000"}
!71 = !{!"ILDB", !"60000000060000004458494c000100001000000000000000"}
!72 = !{!"STAT", !"600000008a0100004458494c0001000010000000100600004243c0de210c0000810100000b82200002000000130000000781239141c80449061032399201840c250508191e048b628014450242920b42a41032143808184b0a32528848901420434688a500193242e4480e909122c4504151818ce183e58a0429460651180000080000001b8ce0ffffffff074002a80d84f0ffffffff03206d3086ffffffff1f0009a800491800000300000013826042204c080600000000892000004300000032224809206485049322a484049322e384a19014124c8a8c0b84a44c106823002500146600e608c0608e0029c620841442a61880105206a19b86cb9fb08790fc95905662f28bdb46c51863102af70c973f610f21f921d00c0b8182551845181b630c42c8a036471014839142c8233810308c400c33b5c138b04338ccc33cb8012d94033ed0433dc84339c80129f0813d94c338d0c33bc8031f98033bbc4338d0031b80011df80118f8811ee8413ba4033cccc32fd0433ec04339a080cc2406e3c00ee1300ff3e006b4500ef8400ff5200fe52007a4c007f6500ee3400fef200f7c600eecf00ee1400f6c000674e00760e007489894ea4dd21451c2e4b300f32c44c44ec044a080d04d020200131472c08774608736688779680372c0870daf500e6dd00e7a500e6d000f7a300772a0077320076d900e71a0077320076d900e78a0077320076d900e7160077a300772d006e9300772a0077320076d900e7640077a600774d006e6100776a0077320076d600e7320077a300772d006e6600774a0077640076de00e78a0077160077a300772a007764007439e0008000000000000000000863c06100001000000000000000c79102000040000000000000018f23440000c0000000000000030e48180001800000000000000200b0400000d000000321e981419114c908c092647c6044322253002500c65500425511ec55108544a6204a0080aa410c8ce00109e01a03c162110cf0379180000700000001a034c90460213c48f0c6f0c054e2ecd2e8cae2c0524c625c705c625060465a6cca62c8606a7266543104c1088628240181b8481d820100405b8b90902716c180e84982058138bb4b6b0b3b20902814c1088648240281b04c2d99010ca323043433c1b02688280513cdccac2e4cae6e83620843411cd40001b026a03110140354110800dc08681c0b00d41b661182e6d8290551b028e445b589a1b852aab0942e14c108a6743404c100a6883c0301b16e203833010833118c680080332d81094019329ab2faa30b9b332ba0942114d100a6982402c1b04460d362cc41980011a8841180c694084c11a6c08d860c360066d006c282ecf0d2c80459adb1cdddc04816068cca59d7db191d1984b3bfb9aa39b20100d11ba32bc2fb737b9b60d081cc4811c347340077530546163b36b7349232b73a39b120455c8f05ceccae4e6d2dedca6044413323c17bb3036bb32b9294151870ccf650e2d8cac4caee98dac8c6d4a809421c373912b9b7bab931b2b9b9b125495c8f05ce8f2e0ca82dcdcdee8c2e8d2dedce6a6045a1d323c17bbb4b2bb24b229ba30bab2290157870ccfa5cc8d4e2e0fea2dcd8d6e6e4ae0065dc8f05cc6deeadce8cae4e6a6047500000000791800004c0000003308801cc4e11c6614013d88433884c38c4280077978077398710ce6000fed100ef4800e330c421ec2c11dcea11c6630053d88433884831bcc033dc8433d8c033dcc788c7470077b08077948877070077a700376788770208719cc110eec900ee1300f6e300fe3f00ef0500e3310c41dde211cd8211dc2611e6630893bbc833bd04339b4033cbc833c84033bccf0147660077b680737688772680737808770908770600776280776f8057678877780875f08877118877298877998812ceef00eeee00ef5c00eec300362c8a11ce4a11ccca11ce4a11cdc611cca211cc4811dca6106d6904339c84339984339c84339b8c33894433888033b94c32fbc833cfc823bd4033bb0c30cc421077c70037a288776808719d1430ef8e006e4200ee7e006f6100ef2c00ee1900fef500ff4000000712000001200000046200d97ef3cbe1011c0448440332c84054cc3e53b8fbf38c020360f35f9c56ddb00345cbef3f812c03c0be117b76d02d570f9cee34b93131128353dd4e417b76d000403200d000000000000"}
!73 = !{!"ILDN", !"0000240034346662336664383537633336613332663961373034326235326166353530322e70646200000000"}
!74 = !{!"HASH", !"0000000044fb3fd857c36a32f9a7042b52af5502"}
!75 = !{!"DXIL", !"60000000060000004458494c000100001000000000000000"}
!76 = !DILocation(line: 15, column: 10, scope: !52)
!77 = !DILocation(line: 14, column: 20, scope: !52)
!78 = !DILocalVariable(name: "uv", arg: 1, scope: !52, file: !1, line: 14, type: !56)
!79 = !DILocation(line: 15, column: 3, scope: !52)
