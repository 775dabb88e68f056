//! options vulkan1.2
//! scene 0 = 2.0 0.0 0.0 8.0, 0.0 4.0 0.0 0.0, 0.0 0.0 1.0 2.0,
//!     4.0 0.0 0.0, 5.0 1.0 1.0,
//!     9.0 9.0 0.0 9.0 10.0 0.0 10.0 9.0 0.0, 0.0 0.0 0.0 0.0 1.0 0.0 1.0 0.0 0.0
//! wgpu-refuses no way to take ray queries from SPIR-V
//! wgpu-refuses no way to take such a variable from SPIR-V
//! wgsl-refuses no `CandidateProceduralPrimitiveNonOpaque`
RaytracingAccelerationStructure scene;

[numthreads(1, 1, 1)]
void main() {
    RayDesc ray = { float3(F(17), 1, 0), 0, float3(0, 0.5, 1), 100 };
    RayQuery<RAY_FLAG_NONE> q;
    q.TraceRayInline(scene, RAY_FLAG_NONE, 0xff, ray);
    while (q.Proceed()) {
        show(q.CandidateType() == CANDIDATE_PROCEDURAL_PRIMITIVE);         //= true
        show(q.CandidateProceduralPrimitiveNonOpaque());                   //= true
        show(uint2(q.CandidateInstanceIndex(), q.CandidateInstanceID()));  //= 1u 11u
        show(q.CandidateInstanceContributionToHitGroupIndex());            //= 21u
        show(q.CandidateObjectRayDirection());                             //= 0.0 0.125 1.0
        q.CommitProceduralPrimitiveHit(2.5);
    }
    show(q.CommittedStatus() == COMMITTED_PROCEDURAL_PRIMITIVE_HIT);       //= true
    show(float4(q.CommittedObjectRayDirection(), q.CommittedRayT()));      //= 0.0 0.125 1.0 2.5
}
