//! texture 0 R32f = 1.0
//! texture 0 R32f = 2.0
//! uniform 1 = 10
//! uniform 1 = 20
//! wgpu-refuses no arrays of constant buffers
//! wgpu-refuses no `Load` from an array of textures in SPIR-V
struct Block { int value; };
Texture2D<float> images[2];
ConstantBuffer<Block> blocks[2];

float read(Texture2D<float> list[2], int index) { return list[index][uint2(0, 0)]; }

[numthreads(1, 1, 1)]
void main() {
    show(float2(read(images, 1), read(images, 0)));  //= 2.0 1.0
    show(blocks[I(1)].value);                        //= 20
}
