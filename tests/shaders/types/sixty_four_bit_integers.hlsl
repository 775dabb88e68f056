[numthreads(1, 1, 1)]
void main() {
    uint64_t big = (uint64_t)U(0xffffffff) * U(16);
    show(big);                        //= 0xffffffff0ul
    show(big >> 32);                  //= 15ul
    show((uint)big);                  //= 0xfffffff0u
    int64_t negative = I(-7);
    show(negative / 2);               //= -3l
    show(negative % 4);               //= -3l
    show(negative << U(97));          //= -60129542144l
    show((uint64_t)I(-1));            //= 0xfffffffffffffffful
    show((int64_t)U(0xffffffff));     //= 4294967295l
    show(int64_t2(abs(negative), min(negative, 0)));  //= 7l -7l
}
