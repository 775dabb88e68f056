//! storage 0 = 0.0*4 -> 0.0 1.0 2.0 0.0
RWStructuredBuffer<float4> cells;

[numthreads(1, 1, 1)]
void main() {
    sincos(F(0), cells[0].x, cells[0].y);
    show(modf(F(2.5), cells[0].z));  //= 0.5
    int2 whole;
    show(modf(float2(F(-1.25), 3.5), whole.yx));  //= -0.25 0.5
    show(whole);                                  //= 3 -1
    float2x2 exponents;
    show(frexp(float2x2(F(8), 3, 0, 0.25), exponents));  //= 0.5 0.75, 0.0 0.5
    show(exponents);                                     //= 4.0 2.0, 0.0 -1.0
}
