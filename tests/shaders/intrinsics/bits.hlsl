[numthreads(1, 1, 1)]
void main() {
    show(countbits(uint2(U(0xf0f1), 0)));             //= 9u 0u
    show(reversebits(U(0x00000003)));                 //= 0xc0000000u
    show((uint2)firstbitlow(uint2(U(0x50), 0)));      //= 4u 0xffffffffu
    show((uint2)firstbithigh(uint2(U(0x50), 0)));     //= 6u 0xffffffffu
    show((int3)firstbithigh(int3(I(-8), -1, 8)));     //= 2 -1 3
    show(asuint(F(-2)));                              //= 0xc0000000u
    show(asfloat(I(0x3fc00000)));                     //= 1.5
    show(asint(U(0xfffffffe)));                       //= -2
}
