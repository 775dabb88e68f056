[numthreads(1, 1, 1)]
void main() {
    show(dot4add_u8packed(U(0x010203ff), 0x01010102, 1000));  //= 1516u
    show(dot4add_i8packed(U(0x010203ff), 0x01010102, 1000));  //= 1004
}
