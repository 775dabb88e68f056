[numthreads(1, 1, 1)]
void main() {
    show(I(-1) < U(1));                 //= false
    show(I(-6) / U(2));                 //= 2147483645u
    show(U(3) + F(0.5));                //= 3.5
    show(B(true) + U(1));               //= 2u
    show(int2(I(1), 2) * F(0.5));       //= 0.5 1.0
    show(U(1) + (int64_t)I(-2));        //= -1l
    show(B(false) ? I(1) : F(2.5));     //= 2.5
    int x = I(7);
    x *= 0.5;
    show(x);                            //= 3
}
