[numthreads(1, 1, 1)]
void main() {
    float3 v = F(2);
    show(v);                       //= 2.0 2.0 2.0
    int2x2 m = I(3);
    show(m);                       //= 3 3, 3 3
    float4 wide = float4(F(1), 2, 3, 4);
    float2 narrow = wide;          //= warning: implicit-truncation
    show(narrow);                  //= 1.0 2.0
    show(wide + narrow);           //= 2.0 4.0
    float3x3 big = float3x3(F(1), 2, 3, 4, 5, 6, 7, 8, 9);
    float2x2 corner = big;         //= warning: implicit-truncation
    show(corner);                  //= 1.0 2.0, 4.0 5.0
    show((float)big);              //= 1.0
    show((float2x2)wide);          //= 1.0 2.0, 3.0 4.0
    show((float4)corner);          //= 1.0 2.0 4.0 5.0
}
