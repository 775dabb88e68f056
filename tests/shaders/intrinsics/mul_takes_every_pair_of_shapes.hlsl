[numthreads(1, 1, 1)]
void main() {
    float2x3 m = { F(1), 2, 3, 4, 5, 6 };
    show(mul(2, m));                                     //= 2.0 4.0 6.0, 8.0 10.0 12.0
    show(mul(m[0], 2));                                  //= 2.0 4.0 6.0
    show(mul(m[0], m[1]));                               //= 32.0
    show(mul(m, transpose(m)));                          //= 14.0 32.0, 32.0 77.0
    show(mul(float2x1(F(1), 2), float1x3(1, 10, 100)));  //= 1.0 10.0 100.0, 2.0 20.0 200.0
    show(mul(float1x2(F(1), 1), m)[0]);                  //= 5.0 7.0 9.0
    show(mul(m, float3x1(1, 0, 1))._21);                 //= 10.0
    show(mul((float2x2)m, int2(1, I(-1))));              //= -1.0 -1.0
    show(determinant((float2x2)m));                      //= -3.0
    show(determinant(float1x1(F(4))));                   //= 4.0
}
