//! vertex vs
//! pixel ps
//! has Centroid
struct Varyings {
    float4 position : SV_Position;
    float corrected : A;
    noperspective float linear_on_screen : B;
    nointerpolation float flat : C;
    centroid float covered : D;
};

// The pixel's weights are 1/2, 1/4 and 1/4, and the second vertex has w = 3.
Varyings vs(uint id : SV_VertexID) {
    float2 uv;
    float value = id == 1 ? 10 : 0;
    Varyings v = { test_cover(id, uv) * (id == 1 ? 3 : 1), value, value, id + 7, value };
    return v;
}

void ps(Varyings v) {
    show(float4(v.corrected, v.linear_on_screen, v.flat, v.covered));  //= ~1.0 ~2.5 7.0 ~1.0
}
