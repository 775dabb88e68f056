//! texture 0 1d 2x1 R32i = 1 2
//! texture 1 1d-array 2x1 layers=2 R32i = 1 2, 3 4
//! texture 2 2d-array 1x2 layers=2 Rg32ui = 1u 2u 3u 4u, 5u 6u 7u 8u
//! texture 3 3d 2x1x2 R32f = 1.0 2.0, 3.0 4.0
//! wgpu-refuses no arrays of 1D textures
Texture1D<int> row;
Texture1DArray<int> rows;
Texture2DArray<uint2> layers;
Texture3D<float> volume;

[numthreads(1, 1, 1)]
void main() {
    show(int2(row[1], row.Load(int2(0, 0))));       //= 2 1
    show(int2(rows[uint2(0, 1)], rows.Load(int3(1, 1, 0))));  //= 3 4
    show(layers.Load(int4(0, 1, 1, 0)));            //= 7u 8u
    show(volume[uint3(0, 0, 1)]);                   //= 3.0
}
