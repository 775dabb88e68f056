//! options vulkan1.2
//! scene 0 = 1.0 0.0 0.0 0.0, 0.0 1.0 0.0 0.0, 0.0 0.0 1.0 0.0,
//!     4.0 0.0 0.0, 5.0 1.0 1.0,
//!     0.0 0.0 0.0 0.0 1.0 0.0 1.0 0.0 0.0
//! wgpu-refuses no way to take ray queries from SPIR-V
//! wgpu-refuses no way to take such a variable from SPIR-V
//! wgsl-refuses no arrays of ray queries
RaytracingAccelerationStructure scene;
typedef RayQuery<RAY_FLAG_NONE> Query;

void start(Query query, float from) {
    RayDesc ray = { float3(0, 0, -1), from, float3(0, 0, 1), 100 };
    query.TraceRayInline(scene, RAY_FLAG_NONE, 0xff, ray);
}

[numthreads(1, 1, 1)]
void main() {
    Query near, far;
    start(near, 1);
    start(far, 2);

    Query chosen = near;
    if (B(true)) chosen = far;
    show(chosen.RayTMin());  //= 2.0

    Query table[2];
    table[I(1)] = far;
    table[I(1)] = near;
    show(table[I(1)].RayTMin());  //= 1.0

    start(chosen, 3);
    show(float2(near.RayTMin(), far.RayTMin()));  //= 1.0 3.0
}
