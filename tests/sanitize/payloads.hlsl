// dxc: -T lib_6_9
// expect: a payload counts as group-shared memory, a slot is freed before the meshes are launched,
// and a hit object's ray is checked.
struct Payload { uint words[2048]; };
groupshared Payload launched;
groupshared uint tile[2048];
RWStructuredBuffer<uint> results : register(u0);

[shader("amplification")] [numthreads(32, 1, 1)]
void launch(uint t : SV_GroupIndex) {
  launched.words[t] = t;
  tile[t] = results[t];
  GroupMemoryBarrierWithGroupSync();
  DispatchMesh(tile[3], 1, 1, launched);
}

[shader("mesh")] [outputtopology("line")] [numthreads(32, 1, 1)]
void draw(uint t : SV_GroupIndex, in payload Payload given) {
  tile[t] = given.words[t];
  GroupMemoryBarrierWithGroupSync();
  SetMeshOutputCounts(0, 0);
  results[t] = tile[31 - t];
}

struct [raypayload] Hit { float distance : read(caller) : write(miss); };
RaytracingAccelerationStructure scene : register(t0);
StructuredBuffer<float3> directions : register(t1);

[shader("raygeneration")]
void start() {
  Hit hit;
  RayDesc ray = { float3(0, 0, 0), 0, directions[0], 9 };
  dx::HitObject found = dx::HitObject::TraceRay(scene, 0, 255, 0, 1, 0, ray, hit);
  results[0] = found.IsHit() + hit.distance;
}

// RUN: dxil-opt %dxil -passes=sanitize -Werror -o %t.dxil --manifest %t.jsonl
// RUN: msdxc validate %t.dxil
// RUN: dxil-opt %t.dxil -S | FileCheck %s --implicit-check-not=@DxilOpt.races
// CHECK-LABEL: define void @launch
// CHECK: @dx.op.atomicBinOp.i32({{.*}}, i32 -1)
// CHECK: @dx.op.dispatchMesh
// CHECK-LABEL: define void @draw
// CHECK: @dx.op.atomicBinOp.i32({{.*}}, i32 -1)
// CHECK-LABEL: define void @"\01?start
// CHECK: [[MASK:%.*]] = select i1 %{{.*}}, i32 0, i32 255
// CHECK: @dx.op.hitObject_TraceRay{{.*}}, i32 0, i32 [[MASK]],
