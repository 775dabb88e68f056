//! uniform 0 = 1.0 _*3, _*4, 2.0 3.0
float2 late : register(c2);
float early : register(c0);

[numthreads(1, 1, 1)]
void main() {
    show(float3(early, late));  //= 1.0 2.0 3.0
}
