[numthreads(1, 1, 1)]
void main() {
    uint word = U(0xc0003c00);
    show(float3(f16tof32(word), f16tof32(word >> 16), f16tof32(word >> 17)));  //= 1.0 -2.0 512.0
    show(f32tof16(F(1)) | f32tof16(F(-2)) << 16);  //= 0xc0003c00u
    show(f32tof16(F(1)) << 16 | f32tof16(F(-2)));  //= 0x3c00c000u
    show(f32tof16(F(1)) | f32tof16(F(-2)) << 15);  //= 0x60003c00u
    show(uint4(word >> 10 & 7, word >> 24 & 0xff, word >> 28 & 0xff, word >> 10 & 5));  //= 7u 0xc0u 0xcu 5u
    show(uint2(word, ~word) >> 8 & 0xfff);  //= 0x3cu 0xfc3u
    show((int)word >> 28 & 0xff);  //= 0xfc
    show(word + 0x40000000 + 1);  //= 0x3c01u
    show(1 / -(1 / F(4)));  //= -4.0
}
