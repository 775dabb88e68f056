//! texture 0 4x2 levels=3 R32f
//! texture 1 2d-array 2x4 layers=3 R32f
//! texture 2 cube-array 2x2 layers=12 R32f
//! image 3 3d 2x3x4 R32f
//! wgpu-refuses cannot count a texture's layers in SPIR-V
Texture2D<float> plain;
Texture2DArray<float> layered;
TextureCubeArray<float> cubes;
RWTexture3D<float> volume;

[numthreads(1, 1, 1)]
void main() {
    uint3 size;
    plain.GetDimensions(size.x, size.y);              show(size.xy);  //= 4u 2u
    plain.GetDimensions(1, size.x, size.y, size.z);   show(size);     //= 2u 1u 3u
    layered.GetDimensions(size.x, size.y, size.z);    show(size);     //= 2u 4u 3u
    cubes.GetDimensions(size.x, size.y, size.z);      show(size);     //= 2u 2u 2u
    float3 floats;
    volume.GetDimensions(floats.x, floats.y, floats.z);  show(floats);  //= 2.0 3.0 4.0
}
