//! options vulkan1.2
//! library
//! has BuiltIn LaunchSizeKHR
//! has BuiltIn WorldRayOriginKHR
//! has BuiltIn ObjectRayDirectionKHR
//! has BuiltIn RayTminKHR
//! has BuiltIn IncomingRayFlagsKHR
//! has BuiltIn InstanceId
//! lacks BuiltIn InstanceCustomIndexKHR
//! has BuiltIn PrimitiveId
//! has BuiltIn RayGeometryIndexKHR
//! has BuiltIn HitKindKHR
//! has BuiltIn ObjectToWorldKHR
//! has BuiltIn WorldToObjectKHR
//! has OpTerminateRayKHR
//! has OpVariable ... ShaderRecordBufferKHR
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
