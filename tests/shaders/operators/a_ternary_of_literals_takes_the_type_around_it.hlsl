[numthreads(1, 1, 1)]
void main() {
    bool yes = B(true);
    uint64_t wide = yes ? 0x100000000 : 0;
    show(wide);                                                 //= 0x100000000ul
    show((int64_t)I(1) + (yes ? (yes ? -5000000000 : 1) : 2));  //= -4999999999l
    double fine = yes ? 0.1 : 0.2;
    show(fine == 0.1L);                //= true
    show((yes ? 1 : 2) / 2.0 * F(1));  //= 0.5
    show(U(1) * (yes ? -1 : 1));       //= 0xffffffffu
    show(F(1) * (yes ? 7 : 2) / 2);    //= 3.5
    show((float)((yes ? 7 : 2) / 2));  //= 3.0
}
