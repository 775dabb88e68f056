//! options vulkan1.2
//! library
//! has BuiltIn LaunchSize
//! has BuiltIn WorldRayOrigin
//! has BuiltIn ObjectRayDirection
//! has BuiltIn RayTmin
//! has BuiltIn IncomingRayFlags
//! has BuiltIn InstanceId
//! lacks BuiltIn InstanceCustomIndex
//! has BuiltIn PrimitiveId
//! has BuiltIn RayGeometryIndex
//! has BuiltIn HitKind
//! has BuiltIn ObjectToWorld
//! has BuiltIn WorldToObject
//! has OpTerminateRay
//! has OpVariable ... ShaderRecordBuffer
//! wgpu-refuses no way to take this stage
struct Payload { float3 sum; };
struct Record { float weight; };
[[vk::shader_record_ext]] ConstantBuffer<Record> record;

[shader("anyhit")]
void accept(inout Payload payload, BuiltInTriangleIntersectionAttributes hit) {
    payload.sum = DispatchRaysDimensions() + WorldRayOrigin() + ObjectRayDirection() * RayTMin() * record.weight;
    payload.sum += RayFlags() + InstanceIndex() + PrimitiveIndex() + GeometryIndex() + HitKind();
    payload.sum += mul(ObjectToWorld3x4(), float4(payload.sum, 1)) + WorldToObject4x3()[3];
    AcceptHitAndEndSearch();
}
