//! vertex vs
//! pixel ps
//! attribute 0 Rg32f = -1.0 -1.0, 3.0 -1.0, -1.0 3.0
//! attribute 1 R32f = 2.0*3
void vs(float2 corner : CORNER, inout float value : VALUE, out float4 position : SV_Position) {
    position = float4(corner, 0, 1);
    value *= 3;
    if (value > 0) return;
    value = 0;
}

void ps(float value : VALUE) {
    value += 1;
    show(value);  //= ~7.0
}
