[numthreads(1, 1, 1)]
void main() {
    show(pow(F(-3), 2));  //= 9.0
    show(pow(float2(F(-1.5), F(4)), 2.0));  //= 2.25 16.0
    show(pow(float2(F(2), F(4)), float2(2, 0.5)));  //= ~4.0 ~2.0
}
