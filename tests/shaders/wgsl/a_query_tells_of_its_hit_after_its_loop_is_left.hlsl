//! options vulkan1.2
//! scene 0 = 1.0 0.0 0.0 0.0, 0.0 1.0 0.0 0.0, 0.0 0.0 1.0 0.0,
//!     8.0 8.0 8.0, 9.0 9.0 9.0,
//!     0.0 0.0 2.0 4.0 0.0 2.0 0.0 4.0 2.0
//! wgpu-refuses no way to take ray queries from SPIR-V
//! wgpu-refuses no way to take such a variable from SPIR-V
RaytracingAccelerationStructure scene;

[numthreads(1, 1, 1)]
void main() {
    RayDesc ray = { float3(1, 1, -1), 0, float3(0, 0, 1), 100 };
    RayQuery<RAY_FLAG_FORCE_NON_OPAQUE> query;
    query.TraceRayInline(scene, RAY_FLAG_NONE, 0xff, ray);
    while (query.Proceed()) {
        query.CommitNonOpaqueTriangleHit();
        break;
    }
    show(query.CommittedRayT());  //= 3.0
}
