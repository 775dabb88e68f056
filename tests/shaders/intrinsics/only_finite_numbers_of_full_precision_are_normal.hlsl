[numthreads(1, 1, 1)]
void main() {
    show(isnormal(asfloat(uint4(U(0), 0x007fffff, 0x00800000, 0xbf800000))));  //= false false true true
    show(isnormal(asfloat(uint2(U(0x7f800000), 0x7fc00000))));                 //= false false
}
