target datalayout = "e-m:e-p:32:32-i1:32-i8:8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.CBufRet.f32 = type { float, float, float, float }
%hostlayout.Camera = type { [4 x <4 x float>] }

define void @main() !dbg !72 {
  %Camera_cbuffer = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 2, i32 0, i32 2, i1 false)  ; CreateHandle(resourceClass, rangeId, index, nonUniformIndex)
  %1 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 undef)  ; LoadInput(inputSigId, rowIndex, colIndex, gsVertexAxis)
  call void @llvm.dbg.value(metadata float %1, metadata !95, metadata !DIExpression(DW_OP_LLVM_fragment, 0, 32)), !dbg !96
  %2 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 1, i32 undef)  ; LoadInput(inputSigId, rowIndex, colIndex, gsVertexAxis)
  call void @llvm.dbg.value(metadata float %2, metadata !95, metadata !DIExpression(DW_OP_LLVM_fragment, 32, 32)), !dbg !96
  %3 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 2, i32 undef)  ; LoadInput(inputSigId, rowIndex, colIndex, gsVertexAxis)
  call void @llvm.dbg.value(metadata float %3, metadata !95, metadata !DIExpression(DW_OP_LLVM_fragment, 64, 32)), !dbg !96
  %4 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %Camera_cbuffer, i32 0), !dbg !97  ; CBufferLoadLegacy(handle, regIndex)
  %5 = extractvalue %dx.types.CBufRet.f32 %4, 0, !dbg !97
  %6 = extractvalue %dx.types.CBufRet.f32 %4, 1, !dbg !97
  %7 = extractvalue %dx.types.CBufRet.f32 %4, 2, !dbg !97
  %8 = extractvalue %dx.types.CBufRet.f32 %4, 3, !dbg !97
  %9 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %Camera_cbuffer, i32 1), !dbg !97  ; CBufferLoadLegacy(handle, regIndex)
  %10 = extractvalue %dx.types.CBufRet.f32 %9, 0, !dbg !97
  %11 = extractvalue %dx.types.CBufRet.f32 %9, 1, !dbg !97
  %12 = extractvalue %dx.types.CBufRet.f32 %9, 2, !dbg !97
  %13 = extractvalue %dx.types.CBufRet.f32 %9, 3, !dbg !97
  %14 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %Camera_cbuffer, i32 2), !dbg !97  ; CBufferLoadLegacy(handle, regIndex)
  %15 = extractvalue %dx.types.CBufRet.f32 %14, 0, !dbg !97
  %16 = extractvalue %dx.types.CBufRet.f32 %14, 1, !dbg !97
  %17 = extractvalue %dx.types.CBufRet.f32 %14, 2, !dbg !97
  %18 = extractvalue %dx.types.CBufRet.f32 %14, 3, !dbg !97
  %19 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %Camera_cbuffer, i32 3), !dbg !97  ; CBufferLoadLegacy(handle, regIndex)
  %20 = extractvalue %dx.types.CBufRet.f32 %19, 0, !dbg !97
  %21 = extractvalue %dx.types.CBufRet.f32 %19, 1, !dbg !97
  %22 = extractvalue %dx.types.CBufRet.f32 %19, 2, !dbg !97
  %23 = extractvalue %dx.types.CBufRet.f32 %19, 3, !dbg !97
  %24 = fmul fast float %5, %1, !dbg !98
  %FMad11 = call float @dx.op.tertiary.f32(i32 46, float %10, float %2, float %24), !dbg !98  ; FMad(a, b, c)
  %FMad10 = call float @dx.op.tertiary.f32(i32 46, float %15, float %3, float %FMad11), !dbg !98  ; FMad(a, b, c)
  %25 = fadd fast float %FMad10, %20, !dbg !98
  %26 = fmul fast float %6, %1, !dbg !98
  %FMad8 = call float @dx.op.tertiary.f32(i32 46, float %11, float %2, float %26), !dbg !98  ; FMad(a, b, c)
  %FMad7 = call float @dx.op.tertiary.f32(i32 46, float %16, float %3, float %FMad8), !dbg !98  ; FMad(a, b, c)
  %27 = fadd fast float %FMad7, %21, !dbg !98
  %28 = fmul fast float %7, %1, !dbg !98
  %FMad5 = call float @dx.op.tertiary.f32(i32 46, float %12, float %2, float %28), !dbg !98  ; FMad(a, b, c)
  %FMad4 = call float @dx.op.tertiary.f32(i32 46, float %17, float %3, float %FMad5), !dbg !98  ; FMad(a, b, c)
  %29 = fadd fast float %FMad4, %22, !dbg !98
  %30 = fmul fast float %8, %1, !dbg !98
  %FMad2 = call float @dx.op.tertiary.f32(i32 46, float %13, float %2, float %30), !dbg !98  ; FMad(a, b, c)
  %FMad1 = call float @dx.op.tertiary.f32(i32 46, float %18, float %3, float %FMad2), !dbg !98  ; FMad(a, b, c)
  %31 = fadd fast float %FMad1, %23, !dbg !98
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %25), !dbg !99  ; StoreOutput(outputSigId, rowIndex, colIndex, value)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float %27), !dbg !99  ; StoreOutput(outputSigId, rowIndex, colIndex, value)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 2, float %29), !dbg !99  ; StoreOutput(outputSigId, rowIndex, colIndex, value)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 3, float %31), !dbg !99  ; StoreOutput(outputSigId, rowIndex, colIndex, value)
  ret void, !dbg !99
}

; Function Attrs: nounwind memory(none)
declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32) #0

; Function Attrs: nounwind
declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float) #1

; Function Attrs: nounwind memory(read)
declare %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32, %dx.types.Handle, i32) #2

; Function Attrs: nounwind memory(none)
declare float @dx.op.tertiary.f32(i32, float, float, float) #0

; Function Attrs: nounwind memory(read)
declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #2

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare void @llvm.dbg.value(metadata, metadata, metadata) #3

attributes #0 = { nounwind memory(none) }
attributes #1 = { nounwind }
attributes #2 = { nounwind memory(read) }
attributes #3 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!42, !43}
!llvm.ident = !{!44}
!dx.source.contents = !{!45}
!dx.source.defines = !{!2}
!dx.source.mainFileName = !{!46}
!dx.source.args = !{!47}
!dx.version = !{!48}
!dx.valver = !{!49}
!dx.shaderModel = !{!50}
!dx.resources = !{!51}
!dx.typeAnnotations = !{!54, !58}
!dx.viewIdState = !{!61}
!dx.entryPoints = !{!62}
!dxil.debug.links = !{!71, !83}
!dxil-opt.parts = !{!85, !86, !87, !88, !89, !90, !91, !92, !93, !94}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, producer: "dxc(private) 1.9.0.1 (3e6e1485)", isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug, enums: !2, retainedTypes: !3, globals: !16)
!1 = !DIFile(filename: "cli/vertex.hlsl", directory: "")
!2 = !{}
!3 = !{!4}
!4 = !DIDerivedType(tag: DW_TAG_typedef, name: "float4", file: !1, line: 4, baseType: !5)
!5 = !DICompositeType(tag: DW_TAG_class_type, name: "vector<float, 4>", file: !1, line: 4, size: 128, align: 32, elements: !6, templateParams: !12)
!6 = !{!7, !9, !10, !11}
!7 = !DIDerivedType(tag: DW_TAG_member, name: "x", scope: !5, file: !1, line: 4, baseType: !8, size: 32, align: 32, flags: DIFlagPublic)
!8 = !DIBasicType(name: "float", size: 32, align: 32, encoding: DW_ATE_float)
!9 = !DIDerivedType(tag: DW_TAG_member, name: "y", scope: !5, file: !1, line: 4, baseType: !8, size: 32, align: 32, offset: 32, flags: DIFlagPublic)
!10 = !DIDerivedType(tag: DW_TAG_member, name: "z", scope: !5, file: !1, line: 4, baseType: !8, size: 32, align: 32, offset: 64, flags: DIFlagPublic)
!11 = !DIDerivedType(tag: DW_TAG_member, name: "w", scope: !5, file: !1, line: 4, baseType: !8, size: 32, align: 32, offset: 96, flags: DIFlagPublic)
!12 = !{!13, !14}
!13 = !DITemplateTypeParameter(name: "element", type: !8)
!14 = !DITemplateValueParameter(name: "element_count", type: !15, value: i32 4)
!15 = !DIBasicType(name: "int", size: 32, align: 32, encoding: DW_ATE_signed)
!16 = !{!17}
!17 = distinct !DIGlobalVariableExpression(var: !18, expr: !DIExpression())
!18 = !DIGlobalVariable(name: "projection", linkageName: "\01?projection@Camera@@3V?$matrix@M$03$03@@B", scope: !0, file: !1, line: 4, type: !19, isLocal: false, isDefinition: true)
!19 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !20)
!20 = !DIDerivedType(tag: DW_TAG_typedef, name: "float4x4", file: !1, line: 4, baseType: !21)
!21 = !DICompositeType(tag: DW_TAG_class_type, name: "matrix<float, 4, 4>", file: !1, line: 4, size: 512, align: 32, elements: !22, templateParams: !39)
!22 = !{!23, !24, !25, !26, !27, !28, !29, !30, !31, !32, !33, !34, !35, !36, !37, !38}
!23 = !DIDerivedType(tag: DW_TAG_member, name: "_11", scope: !21, file: !1, line: 4, baseType: !8, size: 32, align: 32, flags: DIFlagPublic)
!24 = !DIDerivedType(tag: DW_TAG_member, name: "_12", scope: !21, file: !1, line: 4, baseType: !8, size: 32, align: 32, offset: 32, flags: DIFlagPublic)
!25 = !DIDerivedType(tag: DW_TAG_member, name: "_13", scope: !21, file: !1, line: 4, baseType: !8, size: 32, align: 32, offset: 64, flags: DIFlagPublic)
!26 = !DIDerivedType(tag: DW_TAG_member, name: "_14", scope: !21, file: !1, line: 4, baseType: !8, size: 32, align: 32, offset: 96, flags: DIFlagPublic)
!27 = !DIDerivedType(tag: DW_TAG_member, name: "_21", scope: !21, file: !1, line: 4, baseType: !8, size: 32, align: 32, offset: 128, flags: DIFlagPublic)
!28 = !DIDerivedType(tag: DW_TAG_member, name: "_22", scope: !21, file: !1, line: 4, baseType: !8, size: 32, align: 32, offset: 160, flags: DIFlagPublic)
!29 = !DIDerivedType(tag: DW_TAG_member, name: "_23", scope: !21, file: !1, line: 4, baseType: !8, size: 32, align: 32, offset: 192, flags: DIFlagPublic)
!30 = !DIDerivedType(tag: DW_TAG_member, name: "_24", scope: !21, file: !1, line: 4, baseType: !8, size: 32, align: 32, offset: 224, flags: DIFlagPublic)
!31 = !DIDerivedType(tag: DW_TAG_member, name: "_31", scope: !21, file: !1, line: 4, baseType: !8, size: 32, align: 32, offset: 256, flags: DIFlagPublic)
!32 = !DIDerivedType(tag: DW_TAG_member, name: "_32", scope: !21, file: !1, line: 4, baseType: !8, size: 32, align: 32, offset: 288, flags: DIFlagPublic)
!33 = !DIDerivedType(tag: DW_TAG_member, name: "_33", scope: !21, file: !1, line: 4, baseType: !8, size: 32, align: 32, offset: 320, flags: DIFlagPublic)
!34 = !DIDerivedType(tag: DW_TAG_member, name: "_34", scope: !21, file: !1, line: 4, baseType: !8, size: 32, align: 32, offset: 352, flags: DIFlagPublic)
!35 = !DIDerivedType(tag: DW_TAG_member, name: "_41", scope: !21, file: !1, line: 4, baseType: !8, size: 32, align: 32, offset: 384, flags: DIFlagPublic)
!36 = !DIDerivedType(tag: DW_TAG_member, name: "_42", scope: !21, file: !1, line: 4, baseType: !8, size: 32, align: 32, offset: 416, flags: DIFlagPublic)
!37 = !DIDerivedType(tag: DW_TAG_member, name: "_43", scope: !21, file: !1, line: 4, baseType: !8, size: 32, align: 32, offset: 448, flags: DIFlagPublic)
!38 = !DIDerivedType(tag: DW_TAG_member, name: "_44", scope: !21, file: !1, line: 4, baseType: !8, size: 32, align: 32, offset: 480, flags: DIFlagPublic)
!39 = !{!13, !40, !41}
!40 = !DITemplateValueParameter(name: "row_count", type: !15, value: i32 4)
!41 = !DITemplateValueParameter(name: "col_count", type: !15, value: i32 4)
!42 = !{i32 2, !"Dwarf Version", i32 4}
!43 = !{i32 2, !"Debug Info Version", i32 3}
!44 = !{!"dxc(private) 1.9.0.1 (3e6e1485)"}
!45 = !{!"cli\\vertex.hlsl", !"// dxc: -T vs_6_0 -Zi -Qembed_debug\0A// A shader that the pixel passes do not serve, with debug info.\0A\0Acbuffer Camera : register(b2) { float4x4 projection; };\0A\0Afloat4 main(float3 position : POSITION) : SV_Position {\0A    return mul(projection, float4(position, 1));\0A}\0A"}
!46 = !{!"cli\\vertex.hlsl"}
!47 = !{!"-T", !"vs_6_0", !"-Zi", !"-Qembed_debug"}
!48 = !{i32 1, i32 0}
!49 = !{i32 1, i32 10}
!50 = !{!"vs", i32 6, i32 0}
!51 = !{null, null, !52, null}
!52 = !{!53}
!53 = !{i32 0, %hostlayout.Camera* undef, !"Camera", i32 0, i32 2, i32 1, i32 64, null}
!54 = !{i32 0, %hostlayout.Camera undef, !55}
!55 = !{i32 64, !56}
!56 = !{i32 6, !"projection", i32 2, !57, i32 3, i32 0, i32 7, i32 9}
!57 = !{i32 4, i32 4, i32 2}
!58 = !{i32 1, void ()* @main, !59}
!59 = !{!60}
!60 = !{i32 0, !2, !2}
!61 = !{[5 x i32] [i32 3, i32 4, i32 15, i32 15, i32 15]}
!62 = !{void ()* @main, !"main", !63, !51, null}
!63 = !{!64, !68, null}
!64 = !{!65}
!65 = !{i32 0, !"POSITION", i8 9, i8 0, !66, i8 0, i32 1, i8 3, i32 0, i8 0, !67}
!66 = !{i32 0}
!67 = !{i32 3, i32 7}
!68 = !{!69}
!69 = !{i32 0, !"SV_Position", i8 9, i8 3, !66, i8 4, i32 1, i8 4, i32 0, i8 0, !70}
!70 = !{i32 3, i32 15}
!71 = !{!72, void ()* @main}
!72 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 6, type: !73, scopeLine: 6, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !0)
!73 = !DISubroutineType(types: !74)
!74 = !{!4, !75}
!75 = !DIDerivedType(tag: DW_TAG_typedef, name: "float3", file: !1, line: 4, baseType: !76)
!76 = !DICompositeType(tag: DW_TAG_class_type, name: "vector<float, 3>", file: !1, line: 4, size: 96, align: 32, elements: !77, templateParams: !81)
!77 = !{!78, !79, !80}
!78 = !DIDerivedType(tag: DW_TAG_member, name: "x", scope: !76, file: !1, line: 4, baseType: !8, size: 32, align: 32, flags: DIFlagPublic)
!79 = !DIDerivedType(tag: DW_TAG_member, name: "y", scope: !76, file: !1, line: 4, baseType: !8, size: 32, align: 32, offset: 32, flags: DIFlagPublic)
!80 = !DIDerivedType(tag: DW_TAG_member, name: "z", scope: !76, file: !1, line: 4, baseType: !8, size: 32, align: 32, offset: 64, flags: DIFlagPublic)
!81 = !{!13, !82}
!82 = !DITemplateValueParameter(name: "element_count", type: !15, value: i32 3)
!83 = !{!0, !84}
!84 = !{!72}
!85 = !{i32 1}
!86 = !{!"SFI0", !"0000000000000000"}
!87 = !{!"ISG1", !"01000000080000000000000028000000000000000000000003000000000000000707000000000000504f534954494f4e00000000"}
!88 = !{!"OSG1", !"01000000080000000000000028000000000000000100000003000000000000000f0000000000000053565f506f736974696f6e00"}
!89 = !{!"PSV0", !"380000000100000000000000000000000000000000000000ffffffff0100000001010001010000000000000000000000000000000a000000000000000100000018000000020000000000000002000000020000000d000000000000001000000000504f534954494f4e006d61696e000001000000000000001000000001000000000000000100430003000000000000000000000001004403030400000f0000000f0000000f00000000000000"}
!90 = !{!"ILDB", !"60000100060000004458494c000100001000000000000000"}
!91 = !{!"STAT", !"600001007b0100004458494c0001000010000000d40500004243c0de210c0000720100000b82200002000000130000000781239141c80449061032399201840c250508191e048b628014450242920b42a41032143808184b0a32528848901420434688a500193242e4480e909122c4504151818ce183e58a0429460651180000080000001b8ce0ffffffff074002a80d84f0ffffffff03206d3086ffffffff1f0009a800491800000300000013826042204c080600000000892000002300000032224809206485049322a484049322e384a19014124c8a8c0b84a44c106823002500146600e608c0608e0029c620841442a61880105206a1a386cb9fb087907c6ea38a9598fce2b61131c61854ee192e7fc21e42f243a019160205ab108a3042ad14838c31e8cd1104c560a41012490e040c23104312d48b0e479a160073a8c9e7008688001458ba59400000131472c08774608736688779680372c0870daf500e6dd00e7a500e6d000f7a300772a0077320076d900e71a0077320076d900e78a0077320076d900e7160077a300772d006e9300772a0077320076d900e7640077a600774d006e6100776a0077320076d600e7320077a300772d006e6600774a0077640076de00e78a0077160077a300772a007764007439e0008000000000000000000863c06100001000000000000000c79102000040000000000000018f23440000c0000000000000030e4798000080000000000000060c82301013000000000000000401608000f000000321e981419114c908c092647c6044322253002500c45508001855006e55012e55110a545a5244600caa010e8ce00109e01a03c563110cff30000000079180000760000001a034c90460213c48f0c6f0c054e2ecd2e8cae2c0524c625c705c625060465a6cca62c8606a7266543104c10086382401c1b8481d820100405bbb90902816c180e84982060178da1b0b632b9b00902914c1008650342280bc10c0db02170361000f0001384cba20227f7a656364697f6e6364120960dc33431130482992010cd048170362088c45015615d1b8406db301051364110800dc08681e0b80d41b76118366f8290611b023020d11696e64604ea692a892ae9c969825048138462da1010138482da2054d686851803322803332883e10c883240830d411a7099b2fa827a9b4ba34b7b739b2014d50481783608551b6c58883520833330033618d880280337d810bcc186410de000d8506c6210071040c38ced2d8c6e6e8240402cd2dce6e8e626084444632eedec8b8d8cc65cdad9d71cdd06640ee8a00eece00e2a3c98aab0b1d9b5b9a49195b9d14d09822a64782e76657273696f6e5302a209199e8b5d189b5d99dc94a0a84386e7328716465626d7f44656c6362540ca90e1b9c895cdbdd5c98d95cd4d099e4a64782e74797065416e6e6f746174696f6e735384ccab4386e76297567697443645174657362500833a64782e656e747279506f696e7473538238e84286e732f656e7465726373725c0030000791800004c0000003308801cc4e11c6614013d88433884c38c4280077978077398710ce6000fed100ef4800e330c421ec2c11dcea11c6630053d88433884831bcc033dc8433d8c033dcc788c7470077b08077948877070077a700376788770208719cc110eec900ee1300f6e300fe3f00ef0500e3310c41dde211cd8211dc2611e6630893bbc833bd04339b4033cbc833c84033bccf0147660077b680737688772680737808770908770600776280776f8057678877780875f08877118877298877998812ceef00eeee00ef5c00eec300362c8a11ce4a11ccca11ce4a11cdc611cca211cc4811dca6106d6904339c84339984339c84339b8c33894433888033b94c32fbc833cfc823bd4033bb0c30cc421077c70037a288776808719d1430ef8e006e4200ee7e006f6100ef2c00ee1900fef500ff4000000712000001800000036b00d97ef3cbe1050454144a5030c25610002e617b76d05d270f9cee30b11014c440834c34258c0345cbef3f88b030c62f350935fdcb60954c3e53b8f2f4d4e44a0d4f450935fdcb61148c3e53b8f3f11d1840011e617b76d000403200d000000000000"}
!92 = !{!"ILDN", !"0000240032383332356634366663323662376466613663333834333963646166666337342e70646200000000"}
!93 = !{!"HASH", !"0000000028325f46fc26b7dfa6c38439cdaffc74"}
!94 = !{!"DXIL", !"60000100060000004458494c000100001000000000000000"}
!95 = !DILocalVariable(name: "position", arg: 1, scope: !72, file: !1, line: 6, type: !75)
!96 = !DILocation(line: 6, column: 20, scope: !72)
!97 = !DILocation(line: 7, column: 16, scope: !72)
!98 = !DILocation(line: 7, column: 12, scope: !72)
!99 = !DILocation(line: 7, column: 5, scope: !72)
