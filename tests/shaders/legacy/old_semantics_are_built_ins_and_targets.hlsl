//! options legacy
//! vertex vs
//! pixel ps
//! target -> 0.5 0.5 1.0 3.0
//! target R32f -> 4.0
//! depth -> 0.75
struct Varyings { float4 position : Position0; float fog : FOG; };

Varyings vs(uint id : SV_VertexID) { float2 uv; Varyings v = { test_cover(id, uv), 3 }; return v; }

void ps(Varyings v, float2 pixel : VPOS, float face : VFACE,
        out float second : COLOR1, out float4 first : color, out float depth : DEPTH) {
    first = float4(pixel, sign(face), round(v.fog));
    second = 4;
    depth = 0.75;
}
