//! options vulkan1.2
//! scene 0 = 2.0 0.0 0.0 8.0, 0.0 4.0 0.0 0.0, 0.0 0.0 1.0 2.0,
//!     4.0 0.0 0.0, 5.0 1.0 1.0,
//!     9.0 9.0 0.0 9.0 10.0 0.0 10.0 9.0 0.0, 0.0 0.0 0.0 0.0 1.0 0.0 1.0 0.0 0.0
//! wgpu-refuses no way to take ray queries from SPIR-V
//! wgpu-refuses no way to take such a variable from SPIR-V
RaytracingAccelerationStructure scene;

[numthreads(1, 1, 1)]
void main() {
    RayDesc ray = { float3(F(8.5), 2, -1), 0.25, float3(0, 0, 1), 100 };
    RayQuery<RAY_FLAG_NONE> q;
    q.TraceRayInline(scene, RAY_FLAG_FORCE_NON_OPAQUE, 0xff, ray);
    show(q.RayFlags());                                             //= 2u
    show(float4(q.WorldRayOrigin(), q.RayTMin()));                  //= 8.5 2.0 -1.0 0.25
    while (q.Proceed()) {
        show(q.CandidateType() == CANDIDATE_NON_OPAQUE_TRIANGLE);   //= true
        show(q.CandidateTriangleRayT());                            //= ~3.0
        show(q.CandidateTriangleBarycentrics());                    //= ~0.5 ~0.25
        show(q.CandidateTriangleFrontFace());                       //= true
        show(uint2(q.CandidateGeometryIndex(), q.CandidatePrimitiveIndex()));  //= 0u 1u
        show(q.CandidateObjectRayOrigin());                         //= 0.25 0.5 -3.0
        show(q.CandidateObjectToWorld3x4()[0]);                     //= 2.0 0.0 0.0 8.0
        show(q.CandidateWorldToObject4x3()[3]);                     //= ~-4.0 ~0.0 ~-2.0
        q.CommitNonOpaqueTriangleHit();
    }
    show(q.CommittedStatus() == COMMITTED_TRIANGLE_HIT);            //= true
    show(float3(q.CommittedTriangleBarycentrics(), q.CommittedRayT()));  //= ~0.5 ~0.25 ~3.0
    show(q.CommittedTriangleFrontFace());                           //= true
    show(uint2(q.CommittedInstanceIndex(), q.CommittedInstanceID()));    //= 0u 10u
    show(q.CommittedInstanceContributionToHitGroupIndex());         //= 20u
    show(uint2(q.CommittedGeometryIndex(), q.CommittedPrimitiveIndex()));  //= 0u 1u
    float4 local = float4(q.CommittedObjectRayOrigin(), 1);
    show(mul(q.CommittedObjectToWorld3x4(), local));                //= 8.5 2.0 -1.0
    show(mul(local, q.CommittedObjectToWorld4x3()));                //= 8.5 2.0 -1.0
    show(mul(q.CommittedWorldToObject3x4(), float4(ray.Origin, 1)));  //= 0.25 0.5 -3.0
    show(mul(float4(ray.Origin, 1), q.CommittedWorldToObject4x3()));  //= 0.25 0.5 -3.0
}
