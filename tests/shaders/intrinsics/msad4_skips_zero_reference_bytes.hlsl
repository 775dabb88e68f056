[numthreads(1, 1, 1)]
void main() {
    // The reference bytes are 10, 0, 30 and 40; the source bytes are 1 to 8.
    show(msad4(U(0x281e000a), uint2(0x04030201, 0x08070605), uint4(0, 100, 200, 300)));  //= 72u 169u 266u 363u
}
