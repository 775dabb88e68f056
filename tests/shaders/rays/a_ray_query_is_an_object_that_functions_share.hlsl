//! options vulkan1.2
//! scene 0 = 2.0 0.0 0.0 8.0, 0.0 4.0 0.0 0.0, 0.0 0.0 1.0 2.0,
//!     4.0 0.0 0.0, 5.0 1.0 1.0,
//!     9.0 9.0 0.0 9.0 10.0 0.0 10.0 9.0 0.0, 0.0 0.0 0.0 0.0 1.0 0.0 1.0 0.0 0.0
//! wgpu-refuses no way to take ray queries from SPIR-V
//! wgpu-refuses no way to take such a variable from SPIR-V
//! wgsl-refuses no way to abort a query before it has proceeded
RaytracingAccelerationStructure scene;

void finish(inout RayQuery<RAY_FLAG_NONE> query, bool gives_up) {
    if (gives_up) query.Abort();
    while (query.Proceed()) query.CommitNonOpaqueTriangleHit();
}

[numthreads(1, 1, 1)]
void main() {
    RayDesc ray = { float3(8.5, 2, -1), 0, float3(0, 0, 1), 100 };
    RayQuery<RAY_FLAG_NONE> query;
    for (uint i = U(0); i < 2; ++i) {
        query.TraceRayInline(scene, RAY_FLAG_NONE, 0xff, ray);
        finish(query, i == 1);
        show(query.CommittedStatus() == COMMITTED_TRIANGLE_HIT);  //= true false
    }
}
