[numthreads(1, 1, 1)]
void main() {
    show(min(int2(I(-1), 5), 2));          //= -1 2
    show(max(U(0x80000000), 1));           //= 0x80000000u
    show(max(I(1), F(1.5)));               //= 1.5
    show(clamp(int3(I(-9), 1, 9), -2, 3)); //= -2 1 3
    show(saturate(float3(F(-1), 0.25, 2)));  //= 0.0 0.25 1.0
    show(lerp(float2(F(0), 10), 20, 0.25));  //= 5.0 12.5
    show(step(F(1), float3(0.5, 1, 2)));   //= 0.0 1.0 1.0
    show(smoothstep(F(0), 4, float3(-1, 1, 5)));  //= 0.0 ~0.15625 1.0
}
