//! pixel main
//! texture 0 4x4 levels=2 R32f
//! sampler 1 linear
//! wgpu-refuses no `CalculateLevelOfDetail`
Texture2D<float> image;
SamplerState smooth;

void main(float2 uv : TEXCOORD0) {
    show(round(image.CalculateLevelOfDetailUnclamped(smooth, uv)));  //= 2.0
    show(image.CalculateLevelOfDetail(smooth, uv));                  //= ~1.0
}
