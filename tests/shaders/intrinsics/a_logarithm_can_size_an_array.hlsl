static const uint levels = uint(ceil(log2(100.0)));

[numthreads(1, 1, 1)]
void main() {
    float sizes[levels];
    show(sizeof(sizes) / sizeof(float));  //= 7u
    show(log2(float3(F(100), F(0.3), F(8))));  //= ~6.643856 ~-1.736966 ~3.0
}
