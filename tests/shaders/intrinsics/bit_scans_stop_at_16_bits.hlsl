//! options 16bit
[numthreads(1, 1, 1)]
void main() {
    show((uint)countbits((int16_t)I(-1)));                 //= 16u
    show(reversebits((uint16_t)U(3)));                     //= 0xc000us
    show((uint2)firstbithigh(int16_t2(I(-256), I(256))));  //= 7u 8u
    show((uint)firstbithigh((uint16_t)U(0x8000)));         //= 15u
    show((uint)firstbitlow((uint16_t)U(0x10000)));         //= 0xffffffffu
}
