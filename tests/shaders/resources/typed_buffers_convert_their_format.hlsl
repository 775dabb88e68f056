//! texels 0 Rgba8 = 0u 0xff0000ffu
//! storage-texels 1 Rg32f = 1.0 2.0 3.0 4.0 -> 1.0 2.0 13.0 14.0
//! texels 2 Rgba8 = 0xff00u
//! wgpu-refuses no typed buffers of fewer than 32 bits
Buffer<float4> colours;
RWBuffer<float2> pairs;
[[vk::image_format("rgba8")]] Buffer<float4> stated;

[numthreads(1, 1, 1)]
void main() {
    show(colours[1]);       //= 1.0 0.0 0.0 1.0
    show(colours.Load(0));  //= 0.0*4
    show(stated[0]);        //= 0.0 1.0 0.0 0.0
    pairs[1] += 10;
    uint2 lengths;
    colours.GetDimensions(lengths.x);
    pairs.GetDimensions(lengths.y);
    show(lengths);          //= 2u 2u
}
