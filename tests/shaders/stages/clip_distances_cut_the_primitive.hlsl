//! vertex vs
//! pixel ps
//! target 4x1 R32f -> 0.0 1.0 1.0 0.0
float4 vs(uint id : SV_VertexID, out float2 left : SV_ClipDistance0, out float right : SV_ClipDistance1) : SV_Position {
    float2 uv;
    float4 position = test_cover(id, uv);
    left = float2(1, uv.x - 0.25);
    right = 0.75 - uv.x;
    return position;
}

float ps() : SV_Target { return 1; }
