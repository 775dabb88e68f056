//! options dx-layout
//! uniform 0 = 1.0 3.0 _ _, 2.0 4.0 5.0 6.0
cbuffer Block { float2x2 m; float2 tail; };

[numthreads(1, 1, 1)]
void main() {
    show(m);     //= 1.0 2.0, 3.0 4.0
    show(tail);  //= 5.0 6.0
}
