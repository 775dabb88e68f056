//! dispatch 4x1x1
//! storage 0 -> 64u 63u
//! image 1 R32ui -> 128u
//! storage-texels 2 R32i -> 0 -64
//! wgpu-refuses no way to take image atomics from SPIR-V
RWByteAddressBuffer raw;
RWTexture2D<uint> image;
RWBuffer<int> texels;

[numthreads(16, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    raw.InterlockedAdd(0, 1);
    raw.InterlockedMax(4, id);
    InterlockedAdd(image[uint2(0, 0)], 2);
    InterlockedAdd(texels[1], -1);
}
