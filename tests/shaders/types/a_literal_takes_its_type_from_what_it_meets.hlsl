[numthreads(1, 1, 1)]
void main() {
    show(1 / 2 * 2.0f);  //= 0.0
    show(F(1) * (1 / 2));  //= 0.0
    show(-1 > U(0));  //= true
    show(I(-7) / 2u);  //= 2147483644u
    show(I(-8) >> 1u);  //= -4
    show(U(1) << 33);  //= 2u
    show(int(1 << 31 >> 31));  //= 1
    show(B(true) ? 1 : 2.5f);  //= 1.0
    show(F(3) / (B(true) ? 2 : 4));  //= 1.5
    show((B(true) ? 1 : 3) / 2 * F(2));  //= 0.0
    show(float(I(7) * 0.5));  //= 3.5
    show(int(F(-2.7)));  //= -2
    show(float(max(I(1), 2.5)));  //= 2.5
    show(float(abs(-3) / 2));  //= 1.0
    show(min(I(-1), U(1)));  //= 1u
    show(float(clamp(I(5), 0.5, 1.5)));  //= 1.5
    show(float(dot(int2(1,2), float2(0.5, F(0.25)))));  //= 1.0
    show(float(pow(2, I(3))));  //= ~8.0
    show(float(lerp(0, 1, F(0.5))));  //= 0.5
    show(float(mul(I(3), 0.5)));  //= 1.5
    show(asuint(1));  //= 1u
    show(asuint(1.0));  //= 0x3f800000u
    show(asfloat(0x3f800000));  //= 1.0
    show(firstbithigh(-1 * I(4)));  //= 1u
    show(countbits(-1));  //= 32u
    show(F(16777217) == 16777217);  //= true
    show(float(I(5) % 2.5));  //= 0.0
    show(float(sign(F(-2)) / 2));  //= 0.0
    show(float(step(1, I(1)) / 2));  //= 0.5
    show(float(floor(I(3)) / 2));  //= 1.5
    show(float(saturate(I(1)) / 2));  //= 0.5
    show(float(select(B(true), 1, 2) / 2));  //= 0.0
    show(uint64_t(U(0xffffffff) + 1));  //= 0ul
    show(uint64_t(0xffffffff + 1));  //= 4294967296ul
    show(int64_t(I(-1)));  //= -1l
    show(double(F(1)) * 0.1 == 0.1L);  //= true
    show(uint64_t(B(true) ? 0x100000000 : 1));  //= 4294967296ul
    show(uint(B(true) ? 0xffffffff : 1));  //= 4294967295u
    show(float(B(true) ? 0xffffffff : 1));  //= 4294967296.0
    show(double(B(true) ? 0.1 : 0.2) == 0.1L);  //= true
    show(uint64_t(1 << U(40)));  //= 256ul
    show((0x80000000 >> U(31)) == 1);  //= true
    show(float(0x80000000 >> I(4)));  //= 134217728.0
    show(I(-1) < 0x80000000);  //= false
}
