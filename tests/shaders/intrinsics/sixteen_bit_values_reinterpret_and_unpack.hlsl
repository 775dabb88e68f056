//! options 16bit
[numthreads(1, 1, 1)]
void main() {
    show(asint16((half)F(-2)));                          //= -16384s
    show(asfloat16((uint16_t)U(0x3c00)));                //= 1.0h
    show(dot2add(half2(F(1), 2), half2(3, 4), 0.5));     //= 11.5
    show(unpack_s8s16((int8_t4_packed)U(0x80ff017f)));   //= 127s 1s -1s -128s
    show(unpack_u8u16((uint8_t4_packed)U(0x80ff017f)));  //= 127us 1us 255us 128us
    show((uint)pack_s8(int16_t4(I(-1), 2, 259, 4)));     //= 0x040302ffu
}
