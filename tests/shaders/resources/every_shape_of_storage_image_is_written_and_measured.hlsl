//! image 0 1d-array 2x1 layers=2 R32ui = 1u 2u 3u 4u -> 1u 2u 13u 4u
//! image 1 3d 1x2x2 R32i = 1 2 3 4 -> 1 2 -3 4
//! wgpu-refuses cannot count a texture's layers in SPIR-V
//! wgsl-refuses no arrays of 1D textures
RWTexture1DArray<uint> rows;
RWTexture3D<int> volume;

[numthreads(1, 1, 1)]
void main() {
    InterlockedAdd(rows[uint2(0, 1)], U(10));
    volume[uint3(0, 0, 1)] *= I(-1);
    uint3 size;
    rows.GetDimensions(size.x, size.y);
    show(size.xy);  //= 2u 2u
    volume.GetDimensions(size.x, size.y, size.z);
    show(size);     //= 1u 2u 2u
}
