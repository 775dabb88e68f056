[numthreads(1, 1, 1)]
void main() {
    uint64_t high = (uint64_t)U(0x110) << 32;
    show((uint)firstbitlow(high));                        //= 36u
    show((uint)firstbithigh(high));                       //= 40u
    show((uint2)firstbitlow(uint64_t2(high | 2, U(0))));  //= 1u 0xffffffffu
    show((uint)firstbithigh(-(int64_t)high));             //= 40u
    show((uint)firstbithigh((int64_t)I(-1)));             //= 0xffffffffu
    show((uint)firstbithigh((int64_t)U(0x80000000)));     //= 31u
    show((uint)firstbithigh((int64_t)I(-5)));             //= 2u
    show((uint2)countbits(uint64_t2(high | 7, ~high)));   //= 5u 62u
    show(reversebits(high));                              //= 0x8800000ul
}
