//! options vulkan1.2
//! scene 0 = 2.0 0.0 0.0 8.0, 0.0 4.0 0.0 0.0, 0.0 0.0 1.0 2.0,
//!     4.0 0.0 0.0, 5.0 1.0 1.0,
//!     9.0 9.0 0.0 9.0 10.0 0.0 10.0 9.0 0.0, 0.0 0.0 0.0 0.0 1.0 0.0 1.0 0.0 0.0
//! wgpu-refuses no way to take ray queries from SPIR-V
//! wgpu-refuses no way to take such a variable from SPIR-V
RaytracingAccelerationStructure scene;

template <uint flags> bool hits(uint more, uint mask) {
    RayDesc ray = { float3(8.5, 2, -1), 0, float3(0, 0, 1), 100 };
    RayQuery<flags> query;
    query.TraceRayInline(scene, more, mask, ray);
    query.Proceed();
    return query.CommittedStatus() != COMMITTED_NOTHING;
}

[numthreads(1, 1, 1)]
void main() {
    show(hits<RAY_FLAG_FORCE_OPAQUE>(U(RAY_FLAG_CULL_BACK_FACING_TRIANGLES), 1));   //= true
    show(hits<RAY_FLAG_FORCE_OPAQUE>(U(RAY_FLAG_CULL_FRONT_FACING_TRIANGLES), 1));  //= false
    show(hits<RAY_FLAG_NONE>(U(RAY_FLAG_NONE), 1));                                 //= false
    show(hits<RAY_FLAG_FORCE_OPAQUE>(U(RAY_FLAG_NONE), 0));                         //= false
}
