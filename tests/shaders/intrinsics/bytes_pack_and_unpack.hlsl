[numthreads(1, 1, 1)]
void main() {
    show((uint)pack_u8(uint4(U(1), 2, 3, 0x104)));         //= 0x04030201u
    show((uint)pack_clamp_u8(int4(I(-5), 2, 300, 4)));     //= 0x04ff0200u
    show((uint)pack_clamp_s8(int4(I(-200), -1, 200, 4)));  //= 0x047fff80u
    show(unpack_s8s32((int8_t4_packed)U(0x047fff80)));     //= -128 -1 127 4
    show(unpack_u8u32((uint8_t4_packed)U(0x047fff80)));    //= 128u 255u 127u 4u
}
