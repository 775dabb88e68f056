//! uniform 0 = 1.0 _*3, 2.0 _*3, 3.0 _*3, 4.0 _*3, 5.0 _*3, 6.0
struct Small { float x; };
cbuffer Block { float before; float list[2]; float between; Small small; float after; };

[numthreads(1, 1, 1)]
void main() {
    show(float3(before, list[0], list[I(1)]));  //= 1.0 2.0 3.0
    show(float3(between, small.x, after));      //= 4.0 5.0 6.0
}
