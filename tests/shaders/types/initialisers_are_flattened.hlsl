struct Inner { int2 a; float b; };
struct Outer { Inner inner[2]; uint c; };

[numthreads(1, 1, 1)]
void main() {
    Inner first = { I(1), 2, 3 };
    Outer outer = { first, float3(F(4.5), 5, 6), { 7 } };
    show(outer.inner[1].a);      //= 4 5
    show(outer.inner[0].b);      //= 3.0
    show(outer.c);               //= 7u
    float2 counted[] = { outer, 8 };
    show(counted[3]);            //= 7.0 8.0
    column_major float2x3 m = { float4(F(1), 2, 3, 4), 5, 6 };
    show(m);                     //= 1.0 2.0 3.0, 4.0 5.0 6.0
    show(float4(m[1].yz, first.a));  //= 5.0 6.0 1.0 2.0
}
