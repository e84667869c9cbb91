target datalayout = "e-m:e-p:32:32-i1:32-i8:8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResRet.f32 = type { float, float, float, float, i32 }
%"class.RWStructuredBuffer<float>" = type { float }

define void @main() !dbg !33 {
  %values_UAV_structbuf = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false), !dbg !50  ; CreateHandle(resourceClass, rangeId, index, nonUniformIndex)
  %1 = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96), !dbg !51  ; FlattenedThreadIdInGroup()
  call void @llvm.dbg.value(metadata i32 %1, metadata !52, metadata !DIExpression()), !dbg !51
  %2 = call %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32 68, %dx.types.Handle %values_UAV_structbuf, i32 %1, i32 0), !dbg !50  ; BufferLoad(srv, index, wot)
  %3 = extractvalue %dx.types.ResRet.f32 %2, 0, !dbg !50
  call void @llvm.dbg.value(metadata float %3, metadata !53, metadata !DIExpression()), !dbg !54
  %Sqrt = call float @dx.op.unary.f32(i32 24, float %3), !dbg !55  ; Sqrt(value)
  call void @llvm.dbg.value(metadata float %Sqrt, metadata !56, metadata !DIExpression()), !dbg !57
  %4 = fdiv fast float 1.000000e+00, %Sqrt, !dbg !58
  call void @dx.op.bufferStore.f32(i32 69, %dx.types.Handle %values_UAV_structbuf, i32 %1, i32 0, float %4, float undef, float undef, float undef, i8 1), !dbg !59  ; BufferStore(uav, coord0, coord1, value0, value1, value2, value3, mask)
  ret void, !dbg !60
}

; Function Attrs: nounwind memory(none)
declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32) #0

; Function Attrs: nounwind memory(none)
declare float @dx.op.unary.f32(i32, float) #0

; Function Attrs: nounwind memory(read)
declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #1

; Function Attrs: nounwind memory(read)
declare %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32, %dx.types.Handle, i32, i32) #1

; Function Attrs: nounwind
declare void @dx.op.bufferStore.f32(i32, %dx.types.Handle, i32, i32, float, float, float, float, i8) #2

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare void @llvm.dbg.value(metadata, metadata, metadata) #3

attributes #0 = { nounwind memory(none) }
attributes #1 = { nounwind memory(read) }
attributes #2 = { nounwind }
attributes #3 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!10, !11}
!llvm.ident = !{!12}
!dx.source.contents = !{!13}
!dx.source.defines = !{!2}
!dx.source.mainFileName = !{!14}
!dx.source.args = !{!15}
!dx.version = !{!16}
!dx.valver = !{!17}
!dx.shaderModel = !{!18}
!dx.resources = !{!19}
!dx.typeAnnotations = !{!23, !26}
!dx.entryPoints = !{!29}
!dxil.debug.links = !{!32, !38}
!dxil-opt.parts = !{!40, !41, !42, !43, !44, !45, !46, !47, !48, !49}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, producer: "dxc(private) 1.9.0.1 (3e6e1485)", isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug, enums: !2, globals: !3)
!1 = !DIFile(filename: "check-nan/planted.hlsl", directory: "")
!2 = !{}
!3 = !{!4}
!4 = distinct !DIGlobalVariableExpression(var: !5, expr: !DIExpression())
!5 = !DIGlobalVariable(name: "values", linkageName: "\01?values@@3V?$RWStructuredBuffer@M@@A", scope: !0, file: !1, line: 3, type: !6, isLocal: false, isDefinition: true)
!6 = !DICompositeType(tag: DW_TAG_class_type, name: "RWStructuredBuffer<float>", file: !1, line: 3, size: 32, align: 32, elements: !2, templateParams: !7)
!7 = !{!8}
!8 = !DITemplateTypeParameter(name: "element", type: !9)
!9 = !DIBasicType(name: "float", size: 32, align: 32, encoding: DW_ATE_float)
!10 = !{i32 2, !"Dwarf Version", i32 4}
!11 = !{i32 2, !"Debug Info Version", i32 3}
!12 = !{!"dxc(private) 1.9.0.1 (3e6e1485)"}
!13 = !{!"check-nan\\planted.hlsl", !"// dxc: -T cs_6_0 -E main -Zi -Qembed_debug\0A// expect: three instructions are checked, and each is known by its line: the load, the root, the division.\0ARWStructuredBuffer<float> values : register(u0);\0A\0A[numthreads(4, 1, 1)]\0Avoid main(uint t : SV_GroupIndex) {\0A  float x = values[t];\0A  float root = sqrt(x);\0A  values[t] = 1 / root;\0A}\0A\0A// RUN: dxil-opt %dxil -passes=check-nan -o %t.dxil --report %t.json\0A// RUN: msdxc validate %t.dxil\0A// RUN: msdxc disasm %t.dxil | FileCheck %s\0A// RUN: FileCheck %s --check-prefix=REPORT < %t.json\0A\0A// CHECK: @dx.op.atomicBinOp.i32({{.*}} line:7\0A// CHECK: @dx.op.atomicBinOp.i32({{.*}} line:8\0A// CHECK: @dx.op.atomicBinOp.i32({{.*}} line:9\0A// REPORT: \22buffer_size\22:36\0A"}
!14 = !{!"check-nan\\planted.hlsl"}
!15 = !{!"-T", !"cs_6_0", !"-E", !"main", !"-Zi", !"-Qembed_debug"}
!16 = !{i32 1, i32 0}
!17 = !{i32 1, i32 10}
!18 = !{!"cs", i32 6, i32 0}
!19 = !{null, !20, null, null}
!20 = !{!21}
!21 = !{i32 0, %"class.RWStructuredBuffer<float>"* undef, !"values", i32 0, i32 0, i32 1, i32 12, i1 false, i1 false, i1 false, !22}
!22 = !{i32 1, i32 4}
!23 = !{i32 0, %"class.RWStructuredBuffer<float>" undef, !24}
!24 = !{i32 4, !25}
!25 = !{i32 6, !"h", i32 3, i32 0, i32 7, i32 9}
!26 = !{i32 1, void ()* @main, !27}
!27 = !{!28}
!28 = !{i32 0, !2, !2}
!29 = !{void ()* @main, !"main", null, !19, !30}
!30 = !{i32 0, i64 16, i32 4, !31}
!31 = !{i32 4, i32 1, i32 1}
!32 = !{!33, void ()* @main}
!33 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 6, type: !34, scopeLine: 6, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !0)
!34 = !DISubroutineType(types: !35)
!35 = !{null, !36}
!36 = !DIDerivedType(tag: DW_TAG_typedef, name: "uint", file: !1, baseType: !37)
!37 = !DIBasicType(name: "unsigned int", size: 32, align: 32, encoding: DW_ATE_unsigned)
!38 = !{!0, !39}
!39 = !{!33}
!40 = !{i32 1}
!41 = !{!"SFI0", !"0000000000000000"}
!42 = !{!"ISG1", !"0000000008000000"}
!43 = !{!"OSG1", !"0000000008000000"}
!44 = !{!"PSV0", !"380000000000000000000000000000000000000000000000ffffffff05000000000000000000000004000000010000000100000001000000000000000100000018000000080000000000000000000000000000000c0000000000000008000000006d61696e00000000000000"}
!45 = !{!"ILDB", !"60000500060000004458494c000100001000000000000000"}
!46 = !{!"STAT", !"600005006a0100004458494c0001000010000000900500004243c0de210c0000610100000b82200002000000130000000781239141c80449061032399201840c250508191e048b628014450242920b42a41032143808184b0a32528848901420434688a500193242e4480e909122c4504151818ce183e58a0429460651180000080000001b8ce0ffffffff074002a80d86f0ffffffff032001d50662f8ffffffff019000491800000300000013826042204c080600000000892000002b00000032224809206485049322a484049322e384a19014124c8a8c0b84a44c10602300250014e608c0a0086310990128831986ce1c0142e99ee1f227ec21243f049a612150a0e6088262ac91c660d46e1a2e7fc21e42f257425a89c92f6e1b15c618334af1c61a836051c0586318634c22391030d3370eec100ef3300f6e200bb7300bf4200ff5300ef4500ff2500ee4200af5600ee6500ef2c007e6c00eef100ef4e007283054e708400100000000131472c08774608736688779680372c0870daf500e6dd00e7a500e6d000f7a300772a0077320076d900e71a0077320076d900e78a0077320076d900e7160077a300772d006e9300772a0077320076d900e7640077a600774d006e6100776a0077320076d600e7320077a300772d006e6600774a0077640076de00e78a0077160077a300772a007764007439e0008000000000000000000863c04100001000000000000000c790e2000020000000000000018f2344000080000000000000030e4818000100000000000000060c82301013000000000000000401608000c000000321e981419114c908c092647c604431a253002500c85510865500e2551040541b740888d00509d01203b034066060000791800005f0000001a034c90460213c48f0c6f0c054e2ecd2e8cae2c0524c625c705c625060465a6cca62c8606a7266543104c10066382301c1b8481d820100485b1b909c2806c180e84982058130dbb30b6bab2b909c2904c1098688230281b84c1d9b010ca421003d334cdb32180361040040013844a62803641189609c2c04c10866683815015615d130483da2010d98640db2010db86c1c1b80d033175130401d8006c18083000830d41186c18864f0c48b485a5b94d102e68c3e00cc306822803c70c36141f1900d219d030637b0ba39b9b200c0e8b34b739bab909c2f010a12bc3fb627b0b2363425786f73547f72657b6014903355803366883c10d862a6c6c766d2e6964656e745382a00a199e8b5d99dc5cda9bdb9480684286e76217c6665726372528ea90e1b9cca1859195c935bd9195b14d09903264782e7265736f75726365735382a812199e0b5d1e5c59909bdb1b5d185dda9bdbdc14a113833a64782e656e747279506f696e7473538233e84286e732f656e7465726373725700300791800004c0000003308801cc4e11c6614013d88433884c38c4280077978077398710ce6000fed100ef4800e330c421ec2c11dcea11c6630053d88433884831bcc033dc8433d8c033dcc788c7470077b08077948877070077a700376788770208719cc110eec900ee1300f6e300fe3f00ef0500e3310c41dde211cd8211dc2611e6630893bbc833bd04339b4033cbc833c84033bccf0147660077b680737688772680737808770908770600776280776f8057678877780875f08877118877298877998812ceef00eeee00ef5c00eec300362c8a11ce4a11ccca11ce4a11cdc611cca211cc4811dca6106d6904339c84339984339c84339b8c33894433888033b94c32fbc833cfc823bd4033bb0c30cc421077c70037a288776808719d1430ef8e006e4200ee7e006f6100ef2c00ee1900fef500ff4000000712000001900000046400d97ef3c7e40150511950e30f8c56d5b41355cbef3f801551444c44e4e44f8c56ddb80345cbef3f8424400131102cdb010162006c3e53b8f5f2cc034110d31b44744008338880d1839d4e323b76d02cf70f9cee3530d10617e71db06403000d2000000000000"}
!47 = !{!"ILDN", !"0000240062653433393865333561346533346133346236376663633438386165346430622e70646200000000"}
!48 = !{!"HASH", !"00000000be4398e35a4e34a34b67fcc488ae4d0b"}
!49 = !{!"DXIL", !"60000500060000004458494c000100001000000000000000"}
!50 = !DILocation(line: 7, column: 13, scope: !33)
!51 = !DILocation(line: 6, column: 16, scope: !33)
!52 = !DILocalVariable(name: "t", arg: 1, scope: !33, file: !1, line: 6, type: !36)
!53 = !DILocalVariable(name: "x", scope: !33, file: !1, line: 7, type: !9)
!54 = !DILocation(line: 7, column: 9, scope: !33)
!55 = !DILocation(line: 8, column: 16, scope: !33)
!56 = !DILocalVariable(name: "root", scope: !33, file: !1, line: 8, type: !9)
!57 = !DILocation(line: 8, column: 9, scope: !33)
!58 = !DILocation(line: 9, column: 17, scope: !33)
!59 = !DILocation(line: 9, column: 13, scope: !33)
!60 = !DILocation(line: 10, column: 1, scope: !33)
