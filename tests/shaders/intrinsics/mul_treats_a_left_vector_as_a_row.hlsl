[numthreads(1, 1, 1)]
void main() {
    float2x3 m = float2x3(F(1), 2, 3, 4, 5, 6);
    show(mul(m, float3(1, 10, 100)));   //= 321.0 654.0
    show(mul(float2(1, 10), m));        //= 41.0 52.0 63.0
    show(mul(m, transpose(m)));         //= 14.0 32.0, 32.0 77.0
    show(mul(float2x2(0, 1, 2, 0), m)); //= 4.0 5.0 6.0, 2.0 4.0 6.0
    show(mul(2, m));                    //= 2.0 4.0 6.0, 8.0 10.0 12.0
    show(mul(m[0], m[1]));              //= 32.0
    show(mul(m[0], F(2)));              //= 2.0 4.0 6.0
}
