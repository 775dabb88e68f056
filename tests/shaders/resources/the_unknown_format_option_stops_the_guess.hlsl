//! options unknown-image-format
//! has OpTypeImage %float 2D ... Unknown
//! image 0 Rgba8 -> 0xff0000ffu
//! wgpu-refuses no storage textures without a format
RWTexture2D<float4> colours;

[numthreads(1, 1, 1)]
void main() {
    colours[uint2(0, 0)] = float4(1, 0, 0, 1);
}
