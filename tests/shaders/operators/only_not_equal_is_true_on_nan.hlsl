[numthreads(1, 1, 1)]
void main() {
    float n = asfloat(U(0x7fc00000));
    float one = F(1);
    show(bool4(n < one, n <= one, n > one, n >= one));  //= false*4
    show(bool2(n == one, n != one));                    //= false true
    show(!(n < one));                                   //= true
    show((bool)n);                                      //= true
}
