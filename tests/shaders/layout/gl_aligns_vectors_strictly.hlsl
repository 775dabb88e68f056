//! options gl-layout
//! uniform 0 = 1.0 _ 2.0 3.0, 4.0 _*3, 5.0 6.0 7.0
cbuffer Block { float a; float2 b; float c; float3 d; };

[numthreads(1, 1, 1)]
void main() {
    show(float4(a, b, c));  //= 1.0 2.0 3.0 4.0
    show(d);                //= 5.0 6.0 7.0
}
