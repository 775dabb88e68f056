[numthreads(1, 1, 1)]
void main() {
    show(I(0x7fffffff) + 1);       //= -2147483648
    show(U(0) - 1);                //= 0xffffffffu
    show(U(0x10001) * U(0x10001)); //= 0x20001u
    show(-U(1));                   //= 0xffffffffu
}
