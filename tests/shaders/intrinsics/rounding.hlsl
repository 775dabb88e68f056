[numthreads(1, 1, 1)]
void main() {
    float4 v = float4(F(0.5), 1.5, 2.5, -2.5);
    show(round(v));   //= 0.0 2.0 2.0 -2.0
    show(floor(v));   //= 0.0 1.0 2.0 -3.0
    show(ceil(v));    //= 1.0 2.0 3.0 -2.0
    show(trunc(v));   //= 0.0 1.0 2.0 -2.0
    show(frac(float2(F(1.25), -1.25)));  //= 0.25 0.75
    float2 whole;
    show(modf(float2(F(3.25), -3.25), whole));  //= 0.25 -0.25
    show(whole);      //= 3.0 -3.0
}
