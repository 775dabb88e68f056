[numthreads(1, 1, 1)]
void main() {
    float2 reals = float2(F(-1.5), 2.75);
    show(float3(int2(reals), bool(reals.x)));      //= -1.0 2.0 1.0
    show(float2x2(uint2(reals.yy), (int2)reals));  //= 2.0 2.0, -1.0 2.0
    show(int4(float2x2(bool2(reals), reals)));     //= 1 1 -1 2
    double wide[2] = { int(F(1.5)), F(2.5) };
    show(wide[1] - wide[0]);     //= 1.5d
    show((int64_t)(uint)I(-1));  //= 0xffffffffl
    show((uint64_t)I(-1));       //= 0xfffffffffffffffful
    show((float)(uint)I(-1));    //= 4294967296.0
}
