// dxc: -T lib_6_5

GlobalRootSignature shared_layout = {"UAV(u0)"};
GlobalRootSignature same_layout = {"UAV(u0)"};
LocalRootSignature material = {"RootConstants(num32BitConstants = 4, b0, space = 1)"};
SubobjectToExportsAssociation material_users = {"material", "shade;group"};
SubobjectToExportsAssociation layout_users = {"shared_layout", ""};
TriangleHitGroup group = {"", "shade"};
RaytracingShaderConfig sizes = {16, 8};
RaytracingPipelineConfig depth = {2};
RaytracingPipelineConfig1 depth_and_flags = {1, RAYTRACING_PIPELINE_FLAG_SKIP_TRIANGLES};
StateObjectConfig config = {STATE_OBJECT_FLAG_ALLOW_STATE_OBJECT_ADDITIONS};

struct Payload {
  float4 colour;
};

RWByteAddressBuffer log : register(u0);

[shader("closesthit")]
void shade(inout Payload payload, BuiltInTriangleIntersectionAttributes hit) {
  payload.colour = hit.barycentrics.xyxy;
  log.Store(0, PrimitiveIndex());
}
