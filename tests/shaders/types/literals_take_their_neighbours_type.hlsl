[numthreads(1, 1, 1)]
void main() {
    show(U(1) + 1);                //= 2u
    show(I(1) - 2);                //= -1
    show(F(1) / 2);                //= 0.5
    show(I(1) * 0.5);              //= 0.5
    show(F(1) + 7 / 2);            //= 4.0
    show(I(-1) + 0u);              //= 0xffffffffu
    show((uint64_t)U(1) + 0x100000000);  //= 0x100000001ul
    show((double)F(0) + 0.1);      //= 0.1d
}
