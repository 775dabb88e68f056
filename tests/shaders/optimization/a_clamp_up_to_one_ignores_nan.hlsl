[numthreads(1, 1, 1)]
void main() {
    float nan = asfloat(U(0x7fc00000));
    float4 x = float4(nan, F(-3), F(0.75), F(9));
    show(clamp(x, saturate(F(0.5)), 1));  //= 0.5 0.5 0.75 1.0
    show(clamp(x, saturate(nan), 1));  //= 0.0 0.0 0.75 1.0
    show(clamp(x, F(-1), 1));  //= -1.0 -1.0 0.75 1.0
}
