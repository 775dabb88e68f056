[numthreads(1, 1, 1)]
void main() {
    int2x3 a = int2x3(I(1), 2, 3, -4, 5, 6);
    show(a * a);          //= 1 4 9, 16 25 36
    show(a % 3);          //= 1 2 0, -1 2 0
    show(a << 1 | 1);     //= 3 5 7, -7 11 13
    show(~a);             //= -2 -3 -4, 3 -6 -7
    show(a > 2);          //= false false true, false true true
    show(!(a > 2));       //= true true false, true false false
    show(a / 2.0f);       //= 0.5 1.0 1.5, -2.0 2.5 3.0
    float2x2 f = float2x2(F(1), 2, 3, 4);
    f *= f;
    show(f++);            //= 1.0 4.0, 9.0 16.0
    show(-f);             //= -2.0 -5.0, -10.0 -17.0
    show(f == 5);         //= false true, false false
    show(select(f > 5, f, 0));  //= 0.0 0.0, 10.0 17.0
}
