//! pixel main
//! texture 0 2x2 levels=2 R32f = 1.0 2.0 3.0 4.0, 9.0
//! sampler 1
//! target 2x2 -> 1.0 9.0 2.0 ~1.0, 2.0 9.0 2.0 ~1.0, 3.0 9.0 4.0 ~1.0, 4.0 9.0 4.0 ~1.0
//! wgpu-refuses no `CalculateLevelOfDetail`
Texture2D<float> image;
SamplerState nearest;

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return float4(image.Sample(nearest, uv), image.SampleBias(nearest, uv, 1), image.Sample(nearest, uv, int2(1, 0)),
                  image.CalculateLevelOfDetailUnclamped(nearest, uv * 2));
}
