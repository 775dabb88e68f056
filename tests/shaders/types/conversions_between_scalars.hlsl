[numthreads(1, 1, 1)]
void main() {
    show((int)F(-2.75));        //= -2
    show((uint)F(3e9));         //= 3000000000u
    show((uint)I(-1));          //= 0xffffffffu
    show((float)U(0x80000000)); //= 2147483648.0
    show((float)I(16777217));   //= 16777216.0
    show((bool3)float3(F(0), F(-0.0), F(0.25)));  //= false false true
    show((bool)I(256));         //= true
    show((float2)bool2(B(true), B(false)));       //= 1.0 0.0
    show(B(true) + B(true));    //= 2
    show(-B(true));             //= -1
}
