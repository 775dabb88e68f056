[numthreads(1, 1, 1)]
void main() {
    show(AddUint64(uint2(U(0xffffffff), 1), uint2(2, 3)));                       //= 1u 5u
    show(AddUint64(uint4(U(1), 2, 0x80000000, 0), uint4(3, 4, 0x80000000, 0)));  //= 4u 6u 0u 1u
}
