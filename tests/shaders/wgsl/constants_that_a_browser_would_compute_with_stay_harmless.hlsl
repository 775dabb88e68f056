[numthreads(1, 1, 1)]
void main() {
    show(F(1) < 3.402823466e+38);       //= true
    show(I(-2147483647 - 1) < 0);       //= true
    show(isinf(F(1) * 1.#INF));         //= true
    show(bool2(I(1) < I(2), I(3) > I(4)));  //= true false
    if (B(false)) {
        show(clamp(F(1), 2.0, 1.0));    //= never
        show(smoothstep(1.0, 1.0, F(1)));  //= never
        show(normalize(float3(0, 0, 0)));  //= never
        show(I(1) / 0);                 //= never
        show(ldexp(F(1), 200));         //= never
    }
}
