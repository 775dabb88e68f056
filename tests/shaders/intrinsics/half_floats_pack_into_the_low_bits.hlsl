[numthreads(1, 1, 1)]
void main() {
    show(f32tof16(float2(F(1), -2.5)));               //= 0x3c00u 0xc100u
    show(f16tof32(uint2(U(0xabcd3800), 0x7c00)));     //= 0.5 inf
}
