//! texture 0 2d-array 1x1 layers=2 multisampled R32f = 1.0 _
//! wgpu-refuses cannot count a texture's layers in SPIR-V
//! wgsl-refuses no multisampled texture of this kind
Texture2DMSArray<float, 4> image;

[numthreads(1, 1, 1)]
void main() {
    show(image.Load(int3(0, 0, 1), 2));     //= 1.0
    show(image.sample[1][uint3(0, 0, 1)]);  //= 1.0
    show(image[uint3(0, 0, 0)]);            //= 1.0
    uint4 size;
    image.GetDimensions(size.x, size.y, size.z, size.w);
    show(size);  //= 1u 1u 2u 4u
}
