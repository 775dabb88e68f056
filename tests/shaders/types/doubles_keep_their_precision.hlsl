[numthreads(1, 1, 1)]
void main() {
    double one = F(1);
    double sum = one + 1e-10L;
    show(sum > one);                       //= true
    show((float)sum);                      //= 1.0
    show(double2(one / 4, -one));          //= 0.25d -1.0d
    show(fma(one * 2, one * 3, one));      //= 7.0d
    show(asdouble(U(0), U(0x40090000)));   //= 3.125d
    show((int)(one * -2.75));              //= -2
}
