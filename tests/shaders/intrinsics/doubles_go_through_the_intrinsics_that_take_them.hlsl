[numthreads(1, 1, 1)]
void main() {
    double big = (double)F(16777216) + 1;
    show(abs(-big));                                                //= 16777217.0d
    show(max(big, 16777216.5L));                                    //= 16777217.0d
    show(fma(big, 2.0L, 1.0L));                                     //= 33554435.0d
    show(saturate(double2(big, -big)));                             //= 1.0d 0.0d
    show(rcp((double)F(4)));                                        //= 0.25d
    show(sign(-big));                                               //= -1
    show(asdouble(uint2(U(0), 0), uint2(0x3ff00000, 0xc0000000)));  //= 1.0d -2.0d
    show((uint)big);                                                //= 16777217u
}
