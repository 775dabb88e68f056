//! vertex main
//! draw triangles vertices=0..3
//! attribute 0 Rg32f = 1.0 2.0, 1.0 2.0, 1.0 2.0
//! attribute 1 Rg32f = 3.0 4.0, 3.0 4.0, 3.0 4.0
//! attribute 2 Rg32f = 5.0 6.0, 5.0 6.0, 5.0 6.0
//! attribute 3 R32i = 7 8 9
struct Inner { float2x2 m : MATRIX; };
struct Vertex { float2 z : ZED; Inner inner; };

float4 main(Vertex v, uint id : SV_VertexID, int a : ALPHA) : SV_Position {
    show(v.z);           //~ 1.0 2.0
    show(v.inner.m);     //~ 3.0 4.0, 5.0 6.0
    show(int2(id, a));   //~ 0 7, 1 8, 2 9
    return 0;
}
