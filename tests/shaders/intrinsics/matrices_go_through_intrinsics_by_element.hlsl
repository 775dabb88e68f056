[numthreads(1, 1, 1)]
void main() {
    float2x2 m = float2x2(F(-1.5), 2, 3, 4);
    show(abs(m));                 //= 1.5 2.0, 3.0 4.0
    show(clamp(m, 0, 3));         //= 0.0 2.0, 3.0 3.0
    show(sign(m));                //= -1 1, 1 1
    show(determinant(m));         //= -12.0
    show(determinant(float3x3(F(2), 0, 1, 1, 3, 0, 0, 1, 4)));  //= 25.0
    show(bool2(all(m), any(m > 4)));  //= true false
    show(asint(m)[1][1]);         //= 0x40800000
}
