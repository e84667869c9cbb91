// dxc: -T lib_6_8
// expect: entry points share the room for shadows, and what goes unchecked is named.
RWStructuredBuffer<uint> results : register(u0);
groupshared uint small[64];
groupshared float large[7900];
struct Record { uint count; };

[Shader("node")] [NodeLaunch("broadcasting")] [NodeDispatchGrid(2, 1, 1)] [NumThreads(64, 1, 1)]
void roomy(DispatchNodeInputRecord<Record> input, uint t : SV_GroupIndex) {
  small[t] = t;
  if (t < input.Get().count) Barrier(GROUP_SHARED_MEMORY, GROUP_SCOPE | GROUP_SYNC);
  results[t] = small[63 - t];
}

[Shader("node")] [NodeLaunch("coalescing")] [NumThreads(64, 1, 1)]
void full([MaxRecords(4)] GroupNodeInputRecords<Record> inputs, uint t : SV_GroupIndex) {
  large[t] = t;
  if (t < inputs.Count()) Barrier(GROUP_SHARED_MEMORY, GROUP_SCOPE | GROUP_SYNC);
  results[t] = large[inputs[0].count];
}

[noinline] void wait_for_all() { GroupMemoryBarrierWithGroupSync(); }

[Shader("compute")] [NumThreads(64, 1, 1)]
void caller(uint t : SV_GroupIndex) {
  small[t] = t;
  wait_for_all();
  results[t] = small[63 - t];
}

// RUN: dxil-opt %dxil -passes=sanitize -o %t.dxil --manifest %t.jsonl 2>&1 | FileCheck %s --check-prefix=WARN
// RUN: msdxc validate %t.dxil
// RUN: dxil-opt %t.dxil -S | FileCheck %s
// WARN: `wait_for_all` is not checked for barriers, since it is no entry point
// WARN: `caller` is not checked for races, since it calls a function

// CHECK: @DxilOpt.barriers = internal addrspace(3) global [2 x i32]
// CHECK: @DxilOpt.races = internal addrspace(3) global [128 x i32]
// CHECK-NOT: @DxilOpt.races{{.*}} =
// CHECK-LABEL: define void @roomy
// CHECK: atomicrmw umax
// CHECK-LABEL: define void @full
// CHECK-NOT: atomicrmw umax
// CHECK: @dx.op.atomicBinOp.i32(i32 78, %dx.types.Handle %{{.*}}, i32 7,
// CHECK-LABEL: define void @caller

// RUN: dxil-opt %dxil -passes='check-races<size=65536>' -o %t.dxil --manifest %t.jsonl 2>&1 \
// RUN:   | FileCheck %s --check-prefix=SMALL
// SMALL: `full` is not checked for races, since neither group-shared memory nor the log has room
