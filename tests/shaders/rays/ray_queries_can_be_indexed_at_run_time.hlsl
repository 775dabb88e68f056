//! options vulkan1.2
//! has OpRayQueryProceedKHR
//! wgpu-refuses no way to take ray queries from SPIR-V
//! wgpu-refuses no way to take such a variable from SPIR-V
//! wgsl-refuses no arrays of ray queries
RaytracingAccelerationStructure scene;
RWStructuredBuffer<uint> hits;

[numthreads(2, 1, 1)]
void main(uint id : SV_GroupIndex) {
    RayQuery<RAY_FLAG_NONE> queries[2];
    RayDesc ray = (RayDesc)1;
    for (uint at = 0; at < 2; at++) {
        queries[at].TraceRayInline(scene, 0, 0xff, ray);
    }
    hits[id] = queries[id].Proceed();
}
