//! options vulkan1.2
//! has OpRayQueryGetIntersectionTKHR
//! wgpu-refuses no way to take ray queries from SPIR-V
//! wgpu-refuses no way to take such a variable from SPIR-V
//! wgsl-refuses no way to tell of the committed hit while a query goes on
RaytracingAccelerationStructure scene;

[numthreads(1, 1, 1)]
void main() {
    RayQuery<RAY_FLAG_NONE> query;
    query.TraceRayInline(scene, RAY_FLAG_NONE, 0xff, (RayDesc)1);
    while (query.Proceed()) {
        if (query.CommittedRayT() > 2) query.CommitProceduralPrimitiveHit(2);
    }
}
