//! options dx-layout
//! uniform 0 = 1.0 _*3, 2.0 3.0 _ _, 4.0 5.0
struct Small { float x; };
cbuffer Block { float list[2]; float between; Small small; float after; };

[numthreads(1, 1, 1)]
void main() {
    show(float2(list[0], list[I(1)]));       //= 1.0 2.0
    show(float3(between, small.x, after));   //= 3.0 4.0 5.0
}
