// dxc: -T lib_6_8
// expect: arrays in records are checked, and each kind of node names its thread as far as it can.
struct Record { uint index; uint items[4]; };
RWStructuredBuffer<uint> results : register(u0);

[Shader("node")] [NodeLaunch("broadcasting")] [NodeDispatchGrid(2, 1, 1)] [NumThreads(4, 1, 1)]
void broadcast(DispatchNodeInputRecord<Record> input) {
  results[0] = input.Get().items[input.Get().index];
}

[Shader("node")] [NodeLaunch("coalescing")] [NumThreads(4, 1, 1)]
void coalesce([MaxRecords(4)] GroupNodeInputRecords<Record> inputs) { results[inputs[0].index] = 1; }

[Shader("node")] [NodeLaunch("thread")]
void single(ThreadNodeInputRecord<Record> input) { results[input.Get().index] = 2; }

// RUN: dxil-opt %dxil -passes=sanitize -o %t.dxil --manifest - | FileCheck %s --check-prefix=SITES
// RUN: msdxc validate %t.dxil
// RUN: dxil-opt %t.dxil -S | FileCheck %s

// SITES: read at index %d of an array, which has 4 elements

// CHECK-LABEL: define void @broadcast
// CHECK: @dx.op.threadId.i32
// CHECK-LABEL: define void @coalesce
// CHECK: @dx.op.threadIdInGroup.i32
// CHECK-LABEL: define void @single
// CHECK: @dx.op.atomicCompareExchange
