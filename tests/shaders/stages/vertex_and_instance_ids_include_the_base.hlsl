//! vertex main
//! draw vertices=10..13 instances=5..6
float4 main(uint vertex : SV_VertexID, uint instance : SV_InstanceID) : SV_Position {
    show(uint2(vertex, instance));  //~ 10u 5u, 11u 5u, 12u 5u
    return 0;
}
