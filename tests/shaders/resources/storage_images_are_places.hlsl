//! image 0 2x1 Rgba32f = 1.0 2.0 3.0 4.0 0.0*4 -> 1.0 12.0 3.0 9.0, 1.0 2.0 3.0 4.0
//! image 1 2d-array layers=2 R32i -> 0 -5
//! image 2 1d 2x1 Rgba8 -> 0u 0xff0000ffu
RWTexture2D<float4> colours;
RWTexture2DArray<int> layers;
[[vk::image_format("rgba8")]] RWTexture1D<float4> bytes;

void set(out int x) { x = -5; }

[numthreads(1, 1, 1)]
void main() {
    colours[uint2(1, 0)] = colours.Load(int2(0, 0));
    colours[uint2(0, 0)].y += 10;
    colours[uint2(0, 0)][3] = 9;
    set(layers[uint3(0, 0, 1)]);
    bytes[1] = float4(1, 0, 0, 1);
}
