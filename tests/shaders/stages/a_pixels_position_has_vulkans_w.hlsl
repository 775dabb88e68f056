//! vertex vs
//! pixel ps
//! target 2x1
float4 vs(uint id : SV_VertexID) : SV_Position { float2 uv; return test_cover(id, uv) * 4; }

float4 ps(float4 position : SV_Position, bool front : SV_IsFrontFace) : SV_Target {
    show(position);  //~ 0.5 0.5 ~0.25 ~0.25, 1.5 0.5 ~0.25 ~0.25
    show(front);     //~ true
    return 0;
}
