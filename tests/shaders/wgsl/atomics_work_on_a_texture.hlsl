//! image 0 2x1 R32ui = 5u 5u -> 11u 8u
//! wgpu-refuses no way to take image atomics from SPIR-V
RWTexture2D<uint> counts;

[numthreads(4, 1, 1)]
void main(uint index : SV_GroupIndex) {
    InterlockedAdd(counts[uint2(0, 0)], index);
    InterlockedMax(counts[uint2(1, 0)], index + 5);
}
