//! options nonzero-base
//! vertex main
//! draw vertices=10..13 instances=5..6
//! wgpu-refuses no draw parameters
float4 main(uint vertex : SV_VertexID, uint instance : SV_InstanceID) : SV_Position {
    show(uint2(vertex, instance));  //~ 0u 0u, 1u 0u, 2u 0u
    return 0;
}
