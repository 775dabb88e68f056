//! uniform 0 = 1.0 2.0 3.0 4.0, 5.0 6.0 7.0 _, 8.0 9.0 _ _, 10.0 11.0 12.0 13.0
cbuffer Block { float a; float3 b; float c; float2 d; float2 e; float3 f; float g; };

[numthreads(1, 1, 1)]
void main() {
    show(float4(a, b));  //= 1.0 2.0 3.0 4.0
    show(float3(c, d));  //= 5.0 6.0 7.0
    show(e);             //= 8.0 9.0
    show(float4(f, g));  //= 10.0 11.0 12.0 13.0
}
