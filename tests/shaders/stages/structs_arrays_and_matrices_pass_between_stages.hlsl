//! vertex vs
//! pixel ps
//! has Flat
struct Inner { int2 numbers : NUMBERS; bool flag : FLAG; };
struct Varyings {
    float4 position : SV_Position;
    Inner inner;
    nointerpolation float list[2] : LIST;
    nointerpolation float2x3 m : MATRIX;
    float2 uv : UV;
};

Varyings vs(uint id : SV_VertexID) {
    float2 uv;
    Varyings v = { test_cover(id, uv), -1, 2, true, 3, 4, 5, 6, 7, 8, 9, 10, 0, 0 };
    v.uv = v.position.xy;
    return v;
}

void ps(Varyings v) {
    show(v.inner.numbers);               //= -1 2
    show(v.inner.flag);                  //= true
    show(float2(v.list[0], v.list[1]));  //= 3.0 4.0
    show(v.m);                           //= 5.0 6.0 7.0, 8.0 9.0 10.0
    show(v.uv);                          //= ~0.0 ~0.0
}
