[numthreads(1, 1, 1)]
void main() {
    show(U(1) << U(33));            //= 2u
    show(U(1) << I(-1));            //= 0x80000000u
    show(I(-16) >> U(34));          //= -4
    show(U(0x80000000) >> I(31));   //= 1u
    show(int2(I(1), 2) << int2(32, 35));  //= 1 16
    int x = I(-256);
    x >>= U(36);
    show(x);                        //= -16
}
