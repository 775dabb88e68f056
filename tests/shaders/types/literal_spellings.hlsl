[numthreads(1, 1, 1)]
void main() {
    show(int3(0x1F, 017, 0));              //= 31 15 0
    show(float4(1., .5, 1e2, 25E-2f));     //= 1.0 0.5 100.0 0.25
    show(float2(0x1p-2f, 0x1.8P+1));       //= 0.25 3.0
    show(0x1e+1);                          //= 31
    show(3U);                              //= 3u
    show(1.5F);                            //= 1.5
    show(1.5L);                            //= 1.5d
    show(5ull);                            //= 5ul
    show((float)2.5h);                     //= 2.5
    show(F(1.#INF));                       //= inf
}
