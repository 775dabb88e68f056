//! options vulkan1.2
//! has OpRayQueryInitializeKHR
//! has OpRayQueryProceedKHR
//! has OpRayQueryConfirmIntersectionKHR
//! has OpRayQueryGetIntersectionTKHR
RaytracingAccelerationStructure scene;
RWStructuredBuffer<float> distances;

void finish(inout RayQuery<RAY_FLAG_NONE> query) {
    while (query.Proceed()) query.CommitNonOpaqueTriangleHit();
}

[numthreads(1, 1, 1)]
void main() {
    RayDesc ray = { float3(0, 0, 0), 0.01, float3(0, 0, 1), 100 };
    RayQuery<RAY_FLAG_NONE> query;
    query.TraceRayInline(scene, RAY_FLAG_NONE, 0xff, ray);
    finish(query);
    if (query.CommittedStatus() == COMMITTED_TRIANGLE_HIT) distances[0] = query.CommittedRayT();
}
