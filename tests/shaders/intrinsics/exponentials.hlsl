[numthreads(1, 1, 1)]
void main() {
    show(float3(exp(F(1)), exp2(F(3)), pow(F(2), 10)));       //= ~2.71828 ~8.0 ~1024.0
    show(float3(log(F(10)), log2(F(8)), log10(F(1000))));     //= ~2.30259 ~3.0 ~3.0
    show(float3(sqrt(F(16)), rsqrt(F(16)), rcp(F(8))));       //= ~4.0 ~0.25 ~0.125
    show(sqrt(I(9)));                                         //= ~3.0
    show(ldexp(F(3), float2(2, -1)));                         //= ~12.0 ~1.5
    float exponent;
    show(frexp(F(24), exponent));                             //= 0.75
    show(exponent);                                           //= 5.0
}
