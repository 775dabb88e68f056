//! options scalar-layout
//! uniform 0 = 1.0 2.0 3.0 4.0 5.0 6.0 7.0 8.0 9.0 10.0 11.0
cbuffer Block { float2 a; float3 b; float list[2]; float2x2 m; };

[numthreads(1, 1, 1)]
void main() {
    show(b);           //= 3.0 4.0 5.0
    show(list[I(1)]);  //= 7.0
    show(m);           //= 8.0 10.0, 9.0 11.0
}
