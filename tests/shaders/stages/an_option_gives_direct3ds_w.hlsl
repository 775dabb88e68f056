//! options dx-position-w
//! vertex vs
//! pixel ps
float4 vs(uint id : SV_VertexID) : SV_Position { float2 uv; return test_cover(id, uv) * 4; }

void ps(float4 position : SV_Position) {
    show(position.w);  //= ~4.0
}
