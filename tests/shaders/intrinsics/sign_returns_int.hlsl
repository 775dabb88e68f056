[numthreads(1, 1, 1)]
void main() {
    show(sign(float3(F(-2.5), 0, 0.1)));  //= -1 0 1
    show(sign(int3(I(-2), 0, 9)));        //= -1 0 1
    show(abs(int2(I(-3), 4)));            //= 3 4
    show(abs(F(-0.5)));                   //= 0.5
    show(abs(U(0xffffffff)));             //= 0xffffffffu
}
