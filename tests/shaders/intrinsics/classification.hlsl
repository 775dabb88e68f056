[numthreads(1, 1, 1)]
void main() {
    float3 v = asfloat(uint3(U(0x7fc00000), U(0xff800000), U(0x3f800000)));
    show(isnan(v));      //= true false false
    show(isinf(v));      //= false true false
    show(isfinite(v));   //= false false true
    show(bool4(any(int2(I(0), 2)), all(int2(I(0), 2)), any(F(0)), all(U(3))));  //= true false false true
}
