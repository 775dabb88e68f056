[numthreads(1, 1, 1)]
void main() {
    show(sqrt(I(9)));                          //= ~3.0
    show(lerp(I(0), I(10), 0.25));             //= 2.5
    show(saturate(I(5)));                      //= 1.0
    show(max(I(1), 2.5));                      //= 2.5
    show(min(I(-1), U(2)));                    //= 2u
    show(clamp(I(7), 0, 3));                   //= 3
    show(pow(2, I(3)));                        //= ~8.0
    show(abs(I(-3)) / 2);                      //= 1
    show(dot(int2(I(1), 2), int2(3, 4)) / 2);  //= 5
    show(dot(F(2), float3(1, 2, 3)));          //= 12.0
    show(step(1, int2(I(0), 1)));              //= 0.0 1.0
    show(fmod(I(7), 4));                       //= 3.0
    show(length(I(-2)));                       //= 2.0
    show(mad(U(3), 4, 5));                     //= 17u
}
