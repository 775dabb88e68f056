//! options dx-layout
//! storage 0 = 1.0 2.0 3.0, 4.0 5.0 6.0
//! storage 0 = 7.0 8.0 9.0 -> 4.0 5.0 6.0
//! wgpu-refuses no arrays of buffers in SPIR-V
RWStructuredBuffer<float3> points[2];

[numthreads(1, 1, 1)]
void main() {
    show(points[I(1)][0].y);  //= 8.0
    points[I(1)][0] = points[0][I(1)];
}
