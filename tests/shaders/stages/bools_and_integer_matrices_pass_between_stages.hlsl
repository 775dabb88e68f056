//! vertex vs
//! pixel ps
struct Extra { bool2 flags : FLAGS; int2x2 grid : GRID; };
struct Varyings : Extra { float4 position : SV_Position; nointerpolation float1 single[2] : SINGLE; };

Varyings vs(uint id : SV_VertexID) {
    Varyings v = { true, false, 1, 2, 3, 4, (id & 1) * 4.0 - 1, (id & 2) * 2.0 - 1, 0, 1, 5, 6 };
    return v;
}

void ps(Varyings v) {
    show(v.flags);           //= true false
    show(v.grid);            //= 1 2, 3 4
    show(v.single[I(1)].x);  //= 6.0
}
