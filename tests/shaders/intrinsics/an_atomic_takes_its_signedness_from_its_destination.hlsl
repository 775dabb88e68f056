//! storage 0 = 5 5u -> -1 0xffffffffu
//! image 1 R32i = 5 -> -2
//! wgpu-refuses no way to take image atomics from SPIR-V
struct Pair { int low; uint high; };
RWStructuredBuffer<Pair> pairs;
RWTexture2D<int> texels;
groupshared uint2 lanes[2];

[numthreads(1, 1, 1)]
void main() {
    InterlockedMin(pairs[0].low, U(0xffffffff));
    InterlockedMax(pairs[0].high, I(-1));
    InterlockedMin(texels[uint2(0, 0)], I(-2));
    lanes[1] = 3;
    float old;
    InterlockedAdd(lanes[I(1)].y, 4, old);
    show(old);       //= 3.0
    show(lanes[1]);  //= 3u 7u
}
